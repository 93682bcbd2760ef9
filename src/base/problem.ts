import { render, type Text, text } from './text';

/** Something the user should know, as plain data. The caller decides how to show it. */
export interface Warning {
  /** Stable and kebab-case, for scripts and tests. */
  code: string;
  /** `text` in English. */
  message: string;
  text: Text;
  /** The file that it concerns. Readers leave it out; their caller knows. */
  file?: string;
}

export function warning(code: string, what: Text, file?: string): Warning {
  return { code, message: render(what), text: what, ...(file === undefined ? {} : { file }) };
}

/** A file or request that cannot be used, with the reason. Any other error is a bug of ours. */
export class InputError extends Error {
  override readonly name = 'InputError';
  /** The same facts as plain data, which survives the trip from a worker. */
  readonly problem: Warning;

  /** Has a `cause` only with the code `failed`, where `blame` wrapped a bug of ours. */
  constructor(code: string, what: Text, file?: string, options?: ErrorOptions) {
    const problem = warning(code, what, file);
    super(describe(problem), options);
    this.problem = problem;
  }

  get code(): string {
    return this.problem.code;
  }
}

/** One line in English: the file, then the cause. */
export function describe({ file, message }: Warning): string {
  return file === undefined ? message : `${file}: ${message}`;
}

/**
 * Names `file` in whatever was thrown while using it, unless another file is already named.
 * Readers throw `InputError` for damage, so anything else is reported as Kasane's fault.
 */
export function blame(error: unknown, file: string): InputError {
  if (error instanceof InputError) {
    const { code, text: what, file: named } = error.problem;
    return named === undefined ? new InputError(code, what, file, error) : error;
  }
  const what = text`Kasane failed unexpectedly with this file (${messageOf(error)}). This is a fault in Kasane, and the file may be fine.`;
  return new InputError('failed', what, file, { cause: error });
}

/** The problem for a file that the system cannot read, as when it was moved or is locked. */
export function unreadable(error: unknown, file?: string): InputError {
  return new InputError('unreadable', text`It cannot be read (${messageOf(error)}).`, file);
}

export function blaming<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw blame(error, file);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
