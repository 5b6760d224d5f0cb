// The syntax tree of a PowerShell script. Names of variables, types and operators are in lower case.

export type Expression =
  | { type: 'literal'; value: string | number }
  /** A string or a bare word with variables in it. */
  | { type: 'template'; parts: Expression[] }
  | { type: 'variable'; name: string }
  | { type: 'list'; items: Expression[] }
  | { type: 'table'; entries: { key: Expression; value: Statement }[] }
  /** `( )` or `$( )`, or with `isList`, `@( )`. */
  | { type: 'group'; body: Statement[]; isList: boolean }
  | { type: 'block'; script: Script }
  | { type: 'type'; name: string }
  | { type: 'cast'; name: string; operand: Expression }
  | { type: 'unary'; operator: string; operand: Expression }
  /** `++` or `--`, before or after. */
  | { type: 'step'; by: 1 | -1; operand: Expression }
  | { type: 'binary'; operator: string; left: Expression; right: Expression }
  | { type: 'choice'; condition: Expression; ifMet: Expression; otherwise: Expression }
  | { type: 'property'; object: Expression; name: Expression }
  | { type: 'method'; object: Expression; name: Expression; args: Expression[] }
  | { type: 'index'; object: Expression; index: Expression };

export type Argument =
  /** `-Name`, or with a value, `-Name:value`. */
  | { type: 'parameter'; name: string; value?: Expression }
  | { type: 'value'; value: Expression; isBare: boolean }
  /** `@name` passes a table as parameters, or a list as values. */
  | { type: 'splat'; value: Expression };

export interface Redirect {
  /** 1 is the output, 2 the errors, and `*` every stream. */
  stream: string;
  appends: boolean;
  target: Expression;
}

export type Stage = { redirects: Redirect[] } & (
  | { type: 'expression'; expression: Expression }
  /** `isDotted` is for `. script`, which shares the caller's variables. */
  | { type: 'command'; name: Expression; args: Argument[]; isDotted: boolean }
);

export type PowerShellHalt = 'return' | 'exit' | 'throw' | 'break' | 'continue';

export type Statement =
  | { type: 'pipeline'; stages: Stage[]; isBackground: boolean }
  | { type: 'chain'; first: Statement; rest: { operator: string; statement: Statement }[] }
  | { type: 'assignment'; target: Expression; operator: string; value: Statement }
  | { type: 'if'; condition: Statement; body: Statement[]; otherwise: Statement[] }
  | { type: 'foreach'; variable: Expression; items: Statement; body: Statement[] }
  /** `for`, `while` and `do`. The body runs while the condition equals `goesOnIf`. */
  | {
      type: 'loop';
      start: Statement[];
      condition?: Statement;
      step: Statement[];
      body: Statement[];
      goesOnIf: boolean;
      testsFirst: boolean;
    }
  | { type: 'switch'; subject: Statement; clauses: { condition: Expression; body: Statement[] }[] }
  | { type: 'try'; body: Statement[]; handlers: Statement[][]; cleanup: Statement[] }
  | { type: 'function'; name: string; script: Script }
  | { type: 'halt'; keyword: PowerShellHalt; value?: Statement };

export type StatementOf<Type> = Extract<Statement, { type: Type }>;
export type ExpressionOf<Type> = Extract<Expression, { type: Type }>;

export interface Parameter {
  name: string;
  isSwitch: boolean;
  fallback?: Expression;
}

/** A whole script, a function or a `{ }` block. With no `begin` or `process`, all of it is `end`. */
export interface Script {
  parameters: Parameter[];
  begin: Statement[];
  process: Statement[];
  end: Statement[];
}
