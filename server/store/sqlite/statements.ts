import type Database from 'libsql';

type Statement = ReturnType<Database.Database['prepare']>;

/** Runs SQL on one connection, and prepares each statement once. */
export class Statements {
  private readonly statements = new Map<string, Statement>();

  constructor(private readonly database: Database.Database) {}

  /** Returns the id of the last row that was inserted. */
  run(sql: string, ...values: unknown[]): number {
    return Number(this.prepared(sql).run(values).lastInsertRowid);
  }

  /** Runs several statements, and keeps none of them. */
  script(sql: string): void {
    this.database.exec(sql);
  }

  /** The first value of the first row. It is undefined where there is no row, and for NULL. */
  value(sql: string, ...values: unknown[]): unknown {
    const row = this.prepared(sql).raw().get(values) as unknown[] | undefined;
    return row?.[0] ?? undefined;
  }

  number(sql: string, ...values: unknown[]): number | undefined {
    return this.value(sql, ...values) as number | undefined;
  }

  text(sql: string, ...values: unknown[]): string | undefined {
    return this.value(sql, ...values) as string | undefined;
  }

  /** The values come back as one JSON array, because libsql's row iterators hold native memory until collected. */
  column<Value>(expression: string, rest: string, ...values: unknown[]): Value[] {
    const item = expression.startsWith('json_') ? 'json(item)' : 'item';
    const sql = `SELECT json_group_array(${item}) FROM (SELECT ${expression} AS item ${rest})`;
    return JSON.parse(this.text(sql, ...values) ?? '[]') as Value[];
  }

  /** Needed after an error, because libsql leaves a statement that has failed unusable. */
  clear(): void {
    this.statements.clear();
  }

  private prepared(sql: string): Statement {
    let statement = this.statements.get(sql);
    if (!statement) this.statements.set(sql, (statement = this.database.prepare(sql)));
    return statement;
  }
}
