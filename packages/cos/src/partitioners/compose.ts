import type { Partitioner } from '@millrace/core';
import { asStock } from '../stock.js';

/**
 * Nests the folders of several partitioners, the first one outermost.
 * @example
 * compose(byTopic(), byJsonDate('timestamp')); // topic=orders/dt=2026-03-01
 */
export function compose(outermost: Partitioner, ...inner: Partitioner[]): Partitioner {
  return inner.reduce(nest, outermost);
}

function nest(outer: Partitioner, inner: Partitioner): Partitioner {
  let last = { parent: '', child: '', path: '' };
  return asStock<Partitioner>(
    {
      folder(batch, index, context) {
        const parent = outer.folder(batch, index, context);
        if (parent === undefined) return undefined;
        const child = inner.folder(batch, index, context);
        if (child === undefined) return undefined;
        if (parent !== last.parent || child !== last.child) {
          last = { parent, child, path: parent && child ? `${parent}/${child}` : parent + child };
        }
        return last.path;
      },
    },
    outer,
    inner,
  );
}
