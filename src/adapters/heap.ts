import { setFlagsFromString } from 'node:v8'
import { ownsProcess } from '../store/process.ts'

/** V8 lets its heap grow to four times what is in use. For work over a whole history, that is most of the peak memory. */
export function keepHeapSmall(): void {
  if (ownsProcess()) setFlagsFromString('--heap-growing-percent=30')
}

/** While gigabytes stream past, V8 would grow its space for new objects to 48 MB, and free the chunks read only rarely. */
export function keepYoungHeapSmall(): void {
  if (ownsProcess()) setFlagsFromString('--semi-space-growth-factor=1')
}
