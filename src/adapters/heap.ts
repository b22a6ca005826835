import { setFlagsFromString } from 'node:v8'

/** V8 lets its heap grow to four times what is in use. For work over a whole history, that is most of the peak memory. */
export const keepHeapSmall = (): void => setFlagsFromString('--heap-growing-percent=30')
