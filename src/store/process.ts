/** The command line has its process to itself, and may tune it for speed. The library is a guest in someone else's. */
let isOurs = false

export function takeProcess(): void {
  isOurs = true
}

export const ownsProcess = (): boolean => isOurs
