/** The command line has its process to itself, and may tune it for speed. The library is a guest in someone else's. */
import { setFlagsFromString } from 'node:v8'

/** More than an everyday call reads of a long journal. After a flag has changed, V8 refuses the code cache. */
const MUCH = 24_000_000

let isOurs = false
let held = 0

export function takeProcess(): void {
  isOurs = true
}

export const ownsProcess = (): boolean => isOurs

/** V8 lets its heap grow to four times what is in use. For work over a whole history, that is most of the peak memory. */
function keepHeapSmall(): void {
  if (isOurs) setFlagsFromString('--heap-growing-percent=30')
}

/** Counts the bytes that a call has read. Past a point it gives up a little speed for less memory. */
export function mayHold(bytes = MUCH): void {
  if (held < MUCH && held + bytes >= MUCH) keepHeapSmall()
  held += bytes
}

/** While gigabytes stream past, V8 would grow its space for new objects to 48 MB, and free the chunks read only rarely. */
export function keepYoungHeapSmall(): void {
  if (isOurs) setFlagsFromString('--semi-space-growth-factor=1')
}
