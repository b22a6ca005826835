const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

/** Runs work with a signal that Ctrl-C or a shutdown aborts, so that it can end in order. A second Ctrl-C is not caught. */
export async function interruptible<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController()
  const interrupt = () => controller.abort('interrupted')
  for (const name of SIGNALS) process.once(name, interrupt)
  try {
    return await work(controller.signal)
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt)
  }
}

/** Runs work with a signal that is also aborted, with `reason`, when its time is up. */
export async function withDeadline<T>(
  ms: number,
  reason: unknown,
  outer: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
) {
  const controller = new AbortController()
  const timer = setTimeout(() => controller.abort(reason), ms)
  try {
    return await work(AbortSignal.any([outer, controller.signal]))
  } finally {
    clearTimeout(timer)
  }
}
