export interface Problem {
  /** An absolute path. */
  file: string;
  /** Counted from 1. */
  line: number;
  message: string;
}
