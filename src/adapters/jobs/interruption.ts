export const INTERRUPTED = 'interrupted'

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

/** Runs work with a signal that Ctrl-C or a shutdown aborts, so that it can end in order. A second Ctrl-C is not caught. */
export async function interruptible<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController()
  const interrupt = () => controller.abort(INTERRUPTED)
  for (const name of SIGNALS) process.once(name, interrupt)
  try {
    return await work(controller.signal)
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt)
  }
}

/** Runs work with a signal that is also aborted when its time is up. */
export async function timeLimited<T>(minutes: number, outer: AbortSignal, work: (signal: AbortSignal) => Promise<T>) {
  const controller = new AbortController()
  const reason = `the agent did not finish in ${minutes} minutes ([agent] timeout_minutes)`
  const timer = setTimeout(() => controller.abort(reason), minutes * 60_000)
  try {
    return await work(AbortSignal.any([outer, controller.signal]))
  } finally {
    clearTimeout(timer)
  }
}
