/** What this journal has exported, so that a new export takes the place of nothing that it lacks. */
import { createHash } from 'node:crypto'
import { statSync } from 'node:fs'
import * as z from 'zod'
import { addDays, type Day, eachDay } from '../../core/days.ts'
import { EtraceError, systemCode } from '../../core/errors.ts'
import { counted } from '../../core/wording.ts'
import type { Contents } from '../../features/exports/archive.ts'
import type { Context } from '../context.ts'
import { fileParts } from './output.ts'

const STATE = 'exports'
const REMEMBERED = 100

const Runs = z.array(z.tuple([z.iso.date(), z.iso.date()]))
const Earlier = z.object({ hash: z.string(), bytes: z.number(), kind: z.string(), written: Runs, recorded: Runs })
type Earlier = z.infer<typeof Earlier>

const remembered = (context: Context) => z.array(Earlier).safeParse(context.readState(STATE)).data ?? []

function hashOf(path: string): string {
  const hash = createHash('sha256')
  for (const part of fileParts(path)) hash.update(part)
  return hash.digest('hex')
}

function runsOf(days: Set<Day>): [Day, Day][] {
  const runs: [Day, Day][] = []
  for (const day of [...days].sort()) {
    const last = runs.at(-1)
    if (last && addDays(last[1], 1) === day) last[1] = day
    else runs.push([day, day])
  }
  return runs
}

const refusal = (out: string, cause: string) =>
  new EtraceError('invalid_input', `out: ${out} ${cause}`, 'choose another name, or replace it with --force')

/** The export that the file is; undefined if there is no file, or an empty one. Any other file is refused. */
export function earlierExport(context: Context, path: string, out: string, kind: string): Earlier | undefined {
  const bytes = statSync(path, { throwIfNoEntry: false })?.size
  if (!bytes) return undefined
  const ofSize = remembered(context).filter((each) => each.bytes === bytes)
  const hash = ofSize.length > 0 && hashOf(path)
  const earlier = ofSize.find((each) => each.hash === hash)
  if (!earlier) throw refusal(out, 'exists, and is not an earlier export of this journal, or was changed since')
  if (earlier.kind !== kind) throw refusal(out, `is an export of another kind (${earlier.kind})`)
  return earlier
}

export function refuseFewerDays(earlier: Earlier, contents: Contents, out: string): void {
  const lacking = (['written', 'recorded'] as const).flatMap((key) =>
    earlier[key].flatMap(([from, to]) => eachDay(from, to)).filter((day) => !contents[key].has(day)),
  )
  const days = [...new Set(lacking)].sort()
  if (days.length > 0)
    throw refusal(out, `holds ${counted(days.length, 'day')} that the new export would lack, from ${days[0]}`)
}

export function remember(context: Context, path: string, kind: string, { written, recorded }: Contents): void {
  const { size: bytes } = statSync(path)
  const made = { hash: hashOf(path), bytes, kind, written: runsOf(written), recorded: runsOf(recorded) }
  const others = remembered(context).filter(({ hash }) => hash !== made.hash)
  try {
    context.writeState(STATE, [made, ...others].slice(0, REMEMBERED))
  } catch (error) {
    // A journal on a full or read-only disk is the one that most needs a backup.
    if (!systemCode(error)) throw error
  }
}
