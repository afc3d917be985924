const ATTEMPTS = 3;

/** Calls an object, and retries if that is safe. A stub that has failed cannot be used again. */
export async function withStub<Stub, Result>(
  stub: () => Stub,
  call: (stub: Stub) => Promise<Result>,
): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await call(stub());
    } catch (error) {
      const { retryable, overloaded } = Object(error);
      if (!retryable || overloaded || attempt === ATTEMPTS) throw error;
    }
  }
}

/** Rejects if the answer takes longer than `ms`, for a caller who can go on without it. */
export function within<T>(ms: number, answer: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`No answer came within ${ms} ms.`)), ms);
    answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
