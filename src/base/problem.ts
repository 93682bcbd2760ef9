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

/** Input that cannot be used. Any other error is a fault of ours. */
export class InputError extends Error {
  override readonly name = 'InputError';
  /** The same facts as plain data, which survives the trip from a worker. */
  readonly problem: Warning;

  /** Has a `cause` only where no check caught the damage, and `blame` wrapped what came of it. */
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

/** Blames `file` for whatever was thrown while using it, unless another file is already named. */
export function blame(error: unknown, file: string): InputError {
  if (error instanceof InputError) {
    const { code, text: what, file: named } = error.problem;
    return named === undefined ? new InputError(code, what, file, error) : error;
  }
  const what = text`The file is damaged and cannot be read (${messageOf(error)}).`;
  return new InputError('damaged', what, file, { cause: error });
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
