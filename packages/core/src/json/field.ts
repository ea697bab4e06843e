/** A place in a JSON document, and where the last document that had it held it. */
export class Field {
  /** The number of that document; the rest is stale unless it is the current one. */
  document = 0;
  start = 0;
  end = 0;
  /** For a string: whether it holds a backslash. */
  escaped = false;
  /** For an object: the first `memberCount` are the ids of the members that it had, in order. */
  readonly members: number[] = [];
  memberCount = 0;
  readonly children = new Map<string, Field>();

  constructor(
    readonly id: number,
    readonly key: string,
    readonly parent: Field | undefined,
  ) {}
}

/** Past this many, fields that were found rather than asked for are forgotten between documents. */
const MAX_FOUND_FIELDS = 10_000;

/** The fields that a reader looks for. The first ids are the places of its paths. */
export class FieldTree {
  root!: Field;
  fields: Field[] = [];
  private askedCount = 0;

  constructor(
    private readonly paths: readonly (readonly string[])[],
    readonly takesAllMembers: boolean,
  ) {
    this.reset();
  }

  get overgrown(): boolean {
    return this.fields.length > this.askedCount + MAX_FOUND_FIELDS;
  }

  reset(): void {
    this.fields = new Array<Field>(this.paths.length);
    this.root = this.add('', undefined);
    this.paths.forEach((path, index) => {
      this.fields[index] = path.reduce(
        (parent, key) => parent.children.get(key) ?? this.add(key, parent),
        this.root,
      );
    });
    this.askedCount = this.fields.length;
  }

  child(parent: Field, key: string): Field | undefined {
    return parent.children.get(key) ?? (this.takesAllMembers ? this.add(key, parent) : undefined);
  }

  /** A repeated key replaces its earlier value, with all that was inside it. */
  forgetMembers(object: Field): void {
    const pending = [object];
    for (let field = pending.pop(); field; field = pending.pop()) {
      for (let i = 0; i < field.memberCount; i++) {
        const member = this.fields[field.members[i] ?? 0] as Field;
        member.document = 0;
        pending.push(member);
      }
      field.memberCount = 0;
    }
  }

  private add(key: string, parent: Field | undefined): Field {
    const field = new Field(this.fields.length, key, parent);
    this.fields.push(field);
    parent?.children.set(key, field);
    return field;
  }
}
