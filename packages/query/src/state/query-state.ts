import type { Plan } from '../language/plan.js';
import type { Limits } from '../limits.js';
import type { Answer } from './answer.js';
import { Account, type Budget } from './budget.js';
import { GroupAnswer } from './group-answer.js';
import { SearchAnswer } from './search-answer.js';

export interface StatePart {
  items: readonly unknown[];
  notJson: number;
}

/** One query's answer so far, until it fails or is released. */
export class QueryState {
  readonly answer: Answer;
  notJson = 0;
  isEnded = false;
  private readonly account: Account;

  constructor(
    readonly plan: Plan,
    limits: Limits,
    budget: Budget,
    private readonly listener: { onChange(): void; onFailure(error: unknown): void },
  ) {
    this.account = new Account(budget);
    this.answer =
      plan.type === 'search'
        ? new SearchAnswer(plan, this.account)
        : new GroupAnswer(plan, limits, this.account);
  }

  noteChange(moreNotJson: number): void {
    this.notJson += moreNotJson;
    this.listener.onChange();
  }

  take(): StatePart {
    const part = { items: this.answer.take(), notJson: this.notJson };
    this.notJson = 0;
    this.account.release();
    return part;
  }

  merge(part: StatePart): void {
    if (this.isEnded) return;
    try {
      this.answer.merge(part.items);
      this.noteChange(part.notJson);
    } catch (error) {
      this.fail(error);
    }
  }

  fail(error: unknown): void {
    if (this.isEnded) return;
    this.release();
    this.listener.onFailure(error);
  }

  release(): void {
    this.isEnded = true;
    this.take();
  }
}
