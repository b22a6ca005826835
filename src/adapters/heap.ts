import { setFlagsFromString } from 'node:v8'
import { ownsProcess } from '../store/process.ts'

/** V8 lets its heap grow to four times what is in use. For work over a whole history, that is most of the peak memory. */
export function keepHeapSmall(): void {
  if (ownsProcess()) setFlagsFromString('--heap-growing-percent=30')
}
