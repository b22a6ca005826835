/** What the person gave last on this machine, which is what `amend` means by default. It holds none of their words. */
import * as z from 'zod'
import type { Day } from '../core/days.ts'
import { StoredDay } from '../core/fields.ts'
import type { LastSaid } from '../features/amend/target.ts'
import type { Context } from './context.ts'

const NAME = 'last-said'

export function lastSaid(context: Context): LastSaid {
  const stored = z.object({
    last: z.enum(['entry', 'reading']).optional(),
    entry: z.object({ date: StoredDay, time: z.string() }).optional(),
    reading: z.string().optional(),
  })
  return stored.safeParse(context.readState(NAME)).data ?? {}
}

function remember(context: Context, said: LastSaid): void {
  context.writeState(NAME, { ...(context.readState(NAME) as object | undefined), ...said })
}

export const rememberEntry = (context: Context, { date, time }: { date: Day; time: string }): void =>
  remember(context, { last: 'entry', entry: { date, time } })

export const rememberReading = (context: Context, reading: string): void =>
  remember(context, { last: 'reading', reading })
