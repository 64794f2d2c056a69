/** Long work that pauses between steps, so that its caller can answer the keyboard. */
export type Steps<Result> = Generator<void, Result>;

export function withoutPause<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
