/** Stages the merge of a set of files, each in the way that its kind calls for. */
import { writeFileSync } from 'node:fs'
import { basename, extname } from 'node:path'
import { compactDay, type Day, isDay } from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import { isBlobOf, sameBytes, sha256 } from '../../core/hash.ts'
import { parseJson } from '../../core/json.ts'
import { feedbackStateLog } from '../../features/loop/feedback.ts'
import { retireWithdrawn } from '../../features/loop/relay.ts'
import { isLogPath, keepDisplaced } from '../../features/merge/check.ts'
import { mergeLog } from '../../features/merge/log.ts'
import { mergeNote } from '../../features/merge/note.ts'
import { reconcileG, reconcileXp } from '../../features/merge/reconcile.ts'
import { mergeRules } from '../../features/merge/rules.ts'
import { mapSides, mergeText, type Sides } from '../../features/merge/text.ts'
import { renumberTwins } from '../../features/merge/twins.ts'
import { formatRules, parseRules, RULES_PATH } from '../../features/rules/rules.ts'
import { restoreCited } from '../../features/undo/records.ts'
import type { StoredRecord, Transaction } from '../../journal/journal.ts'
import { noteTemplate } from '../../journal/template.ts'
import { undoneLog, undoneTest } from '../../journal/undone.ts'
import { keepInRecovered, writesOf } from '../../journal/write.ts'
import { statIfAny } from '../../store/disk.ts'
import { logPath } from '../../store/layout.ts'
import { mergeSettings } from '../../store/settings/conflicts.ts'
import { type Changed, isDrawn, redrawAfterMerge } from './redraw.ts'

export interface FileMerge {
  path: string
  /** Undefined where a side has no such file. They are read one file at a time. */
  sides(): Sides<Buffer | undefined>
  /** The blob that git holds of this machine's version. */
  committed?: string
}

const EMPTY: Buffer = Buffer.alloc(0)
/** A larger file goes into the transaction by name. */
const LARGE = 1 << 16

const isJson = (text: string) => parseJson(text).problem === undefined
const latin1 = (sides: Sides<Buffer>) => mapSides(sides, (bytes) => bytes.toString('latin1'))

export function mergedNote(tx: Transaction, path: string, day: Day | undefined, sides: Sides<Buffer>): Buffer {
  const { bytes, conflicts, displaced } = mergeNote(sides, {
    dayStartsAt: tx.settings.day_starts_at,
    template: day ? Buffer.from(noteTemplate(day, tx.preset, tx.settings.language)) : undefined,
    writtenAt(key, text) {
      const writes = day ? writesOf(tx, day, key, text) : []
      return writes.length > 0 ? Math.max(...writes.map((write) => Date.parse(write.written_at))) : undefined
    },
  })
  if (conflicts > 0) tx.warn(`${path}: a line was changed on two machines, and both versions are there, marked`)
  for (const { key, text } of displaced) {
    const kept = keepInRecovered(tx, `${day ? compactDay(day) : basename(path, '.md')}-${key.slice(3)}`, `${text}\n`)
    tx.warn(`${path}: ${key} held text that etrace did not write; it is kept in ${kept}`)
  }
  return bytes
}

function mergedRules(tx: Transaction, { base, ours, theirs }: Sides<Buffer>): Buffer {
  const was = isJson(String(base)) ? parseRules(base) : { version: 0, rules: [] }
  const books = { base: was, ours: parseRules(ours), theirs: parseRules(theirs) }
  const isUndone = undoneTest(tx)
  const onBothSides = (id: string) =>
    [books.ours, books.theirs].every(({ rules }) => rules.some((rule) => rule.id === id))
  const gone = was.rules.filter(
    ({ id, decision_id }) => !onBothSides(id) && isUndone('data/decisions.jsonl', decision_id ?? ''),
  )
  const standing = mapSides(books, (book) => ({
    ...book,
    rules: book.rules.filter(({ id }) => !gone.some((rule) => rule.id === id)),
  }))
  if (gone.length > 0 && sameBytes(ours, base)) return theirs
  const text = formatRules(mergeRules(standing))
  return text === formatRules(books.theirs) ? theirs : Buffer.from(text)
}

/** A file that both sides changed. Where the two cannot be one file, the remote's stays and ours is set aside. */
function mergedFile(tx: Transaction, path: string, sides: Sides<Buffer>): Buffer {
  const day = tx.dayOfPath(path)
  const isText = !sides.ours.includes(0) && !sides.theirs.includes(0)
  if (path === RULES_PATH) return mergedRules(tx, sides)
  if (isDrawn(path)) return sides.theirs
  if (isText && (day || /\.(?:md|markdown|txt)$/i.test(path))) return mergedNote(tx, path, day, sides)
  const settings = path === 'trace.toml' ? mergeSettings(mapSides(sides, String)) : undefined
  if (settings && !settings.overruled) return Buffer.from(settings.text)
  if (isText && /(?:\.jsonl?|\.gitignore|\.gitattributes)$/.test(path)) {
    const { text, conflicts } = mergeText(latin1(sides), { eol: '\n', dayStartsAt: '00:00', eachLine: true })
    if (!path.endsWith('.json') || (conflicts === 0 && isJson(text))) return Buffer.from(text, 'latin1')
  }
  const kept = `recovered/${basename(path, extname(path))}-${sha256(sides.ours).slice(0, 8)}${extname(path)}`
  tx.writeFile(kept, sides.ours)
  tx.warn(`${path} was changed on two machines; this machine's version is kept in ${kept}`)
  return settings ? Buffer.from(settings.text) : sides.theirs
}

export function mergeFiles(tx: Transaction, merges: FileMerge[], changed: Changed, scratchFile: () => string): void {
  const days = new Map<string, Day[]>()
  let twins = false
  const dropped = new Map<string, { path: string; record: StoredRecord }>()
  let undone: ReturnType<typeof undoneTest> | undefined
  const isUndone = (path: string, id: string) => {
    undone ??= undoneTest(tx)
    return undone(path, id)
  }

  const merged = ({ path, sides }: FileMerge): Buffer | undefined => {
    const { base, ours, theirs } = sides()
    const files = mapSides({ base, ours, theirs }, (bytes) => bytes ?? EMPTY)
    if (sameBytes(ours, theirs)) return ours
    if (isLogPath(path)) {
      const { bytes, news, displaced, restored, hasTwins, undone } = mergeLog(files, (id) => isUndone(path, id))
      for (const record of undone) dropped.set(record.id, { path, record })
      twins ||= hasTwins
      if (!sameBytes(ours, base)) days.set(path, [...new Set(news.map(({ date }) => String(date)))].filter(isDay))
      if (restored.length > 0) tx.warn(`${path}: ${restored.length} record(s) that one machine had dropped are kept`)
      keepDisplaced(tx, path, displaced)
      return bytes.length > 0 ? bytes : undefined
    }
    if (sameBytes(ours, base) && path !== RULES_PATH) return theirs
    // What one side changed and the other deleted stays.
    if (!ours || !theirs) return ours ?? theirs
    return mergedFile(tx, path, files)
  }

  const write = ({ path, committed }: FileMerge, bytes: Buffer | undefined) => {
    const [day, current] = [tx.dayOfPath(path), tx.readFile(path)]
    if (sameBytes(bytes, current)) return
    const inGit = current && committed && isBlobOf(current, committed)
    if (day && current && !inGit) keepInRecovered(tx, `${compactDay(day)}-before-merge`, current)
    if (!bytes) tx.removeFile(path)
    else if (day) tx.editNote(day, { op: 'replace', latin1: bytes.toString('latin1'), gitBlob: committed }, path)
    else if (bytes.length < LARGE) tx.writeFile(path, bytes)
    else {
      const scratch = scratchFile()
      writeFileSync(scratch, bytes, { mode: statIfAny(tx.absolute(path))?.mode ?? 0o600 })
      tx.adoptFile(path, scratch)
    }
  }

  // Logs first: they say which of two AI blocks was written later, and one of them what was undone.
  const rank = ({ path }: FileMerge) => Number(isLogPath(path)) + Number(path === logPath(undoneLog.name))
  for (const merge of merges.toSorted((a, b) => rank(b) - rank(a))) {
    try {
      write(merge, merged(merge))
    } catch (error) {
      if (!(error instanceof EtraceError) || error.code !== 'damaged') throw error
      throw new EtraceError(
        'damaged',
        error.problems,
        'run "etrace validate --repair" on the machine where it is damaged, and sync that one first',
      )
    }
  }
  restoreCited(tx, dropped)
  if (twins) for (const message of renumberTwins(tx)) tx.warn(message)
  if (days.has('data/xp.jsonl')) reconcileXp(tx)
  reconcileG(tx, days.get('data/g.jsonl') ?? [])
  if (merges.some(({ path }) => path === RULES_PATH || path === logPath(feedbackStateLog.name))) retireWithdrawn(tx)
  redrawAfterMerge(tx, changed, days)
}
