/** Counts what one call reads. Past what an everyday call does, it says what it is at, and saves memory. */
import type { Day } from '../core/days.ts'
import type { LogSource } from './log-source.ts'
import { keepYoungHeapSmall, mayHold } from './process.ts'

const NOTES_A_STEP = 400
const MANY_NOTES = 100
const BYTES_A_STEP = 2_000_000
const LONG_LOG = 16_000_000

function spareMemory(): void {
  mayHold()
  keepYoungHeapSmall()
}

/** Without a label, the work has ended. */
export type Busy = (label?: string) => void

export class LongWork {
  private notes = 0
  private bytes = 0
  private hasTold = false
  private cachingSince?: number

  constructor(private readonly busy: Busy) {}

  countNote(day: Day): void {
    if (++this.notes % NOTES_A_STEP === 0) this.tell(`Reading the notes of ${day.slice(0, 4)}`)
    if (this.notes - (this.cachingSince ?? this.notes) === MANY_NOTES) spareMemory()
  }

  counting(path: string, source: LogSource): LogSource {
    const read = (start: number, end: number) => {
      this.bytes += end - start
      if (this.bytes >= BYTES_A_STEP) {
        this.bytes = 0
        if (source.size > LONG_LOG) spareMemory()
        this.tell(`Reading ${path}`)
      }
      return source.read(start, end)
    }
    return { ...source, read }
  }

  /** A cache that is made from many notes leaves mostly garbage, which V8 would let pile up. */
  caching<T>(compute: () => T): T {
    const outer = this.cachingSince
    this.cachingSince = this.notes
    try {
      return compute()
    } finally {
      this.cachingSince = outer
    }
  }

  end(): void {
    if (this.hasTold) this.busy()
    this.hasTold = false
  }

  private tell(label: string): void {
    this.hasTold = true
    this.busy(label)
  }
}
