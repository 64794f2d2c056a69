/** Long work that pauses now and then, so that whoever runs it can answer the keyboard in between. */
export type Steps<Result> = Generator<void, Result>;

export function withoutPause<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
