import { counted } from '../core/wording.ts'
import type { Skip } from '../features/imports/entry.ts'
import { shellWord } from '../features/trackers/series.ts'
import type { runImport } from '../services/import/run.ts'
import type { Ui, View } from '../terminal/ui.ts'

type Result = Awaited<ReturnType<typeof runImport>> & {
  ai_ready: boolean
  ran: { date: string; finished: boolean; error?: string }[]
}

const ROWS = 12
const SKIPS = 8

const more = (ui: Ui, list: unknown[], shown: number) =>
  list.length > shown && ui.remark(`and ${list.length - shown} more; --json lists them all`)

const causes = (ui: Ui, title: string, list: Skip[]): View =>
  list.length > 0 && [
    ui.section(`${title} (${list.length})`),
    list.slice(0, SKIPS).map(({ path, reason }) => ui.bullet(`${path}: ${ui.dim(reason)}`)),
    more(ui, list, SKIPS),
  ]

function devicesView({ devices, unread, dry_run }: Result, ui: Ui): View {
  const values = unread.map(({ path, line, date, text, reason }) => ({
    path: `${path}${line || date ? ` (${line ? `line ${line}` : date})` : ''}: ${text}`,
    reason,
  }))
  return [
    devices.map(({ source, days, first, last, added, replaced, unchanged, trackers }) => [
      ui.section(`${source}: ${counted(days, 'day')}, ${first === last ? first : `${first} to ${last}`}`),
      ui.fields([
        [dry_run ? 'Would add' : 'Added', counted(added, 'day')],
        [dry_run ? 'Would replace' : 'Replaced', replaced > 0 && counted(replaced, 'day')],
        ['Already there', unchanged > 0 && counted(unchanged, 'day')],
        ['Trackers', trackers.map((each) => `${each.name} (${each.days})`).join(', ')],
      ]),
    ]),
    causes(ui, 'Not read', values),
  ]
}

function nextSteps(result: Result, ui: Ui): View {
  if (result.ran.length > 0) {
    const lines = result.ran.map(({ date, error }) => (error ? ui.failed(`${date}: ${error}`) : ui.done(date)))
    return [ui.section('Read by the agent'), lines]
  }
  if (result.dry_run) return false
  const tracker = result.devices[0]?.trackers[0]?.name
  if (result.added === 0)
    return tracker !== undefined && [ui.section('Next'), ui.command(`etrace track show ${shellWord(tracker)}`)]
  return [
    ui.section('Next'),
    ui.command(`etrace note show ${result.last}`),
    ui.command('etrace note search WORDS'),
    result.ai_ready && ui.command(`etrace run daily --date ${result.last}`),
  ]
}

export function importView(result: Result, ui: Ui): View {
  const { imported, first, last, restored } = result
  const nonZero = (count = 0) => count > 0 && String(count)
  const hasDiary = result.entries > 0 || result.devices.length === 0
  const rows = imported
    .slice(0, ROWS)
    .map(({ date, time, status, source }) => [
      `${date} ${time ?? ''}`.trim(),
      status === 'already there' ? ui.dim(status) : ui.good(status),
      source,
    ])
  return [
    ui.header(
      'Import',
      hasDiary && counted(result.entries, 'entry', 'entries'),
      hasDiary && counted(result.days, 'day'),
      first !== last && `${first} to ${last}`,
    ),
    ui.fields([
      ['New journal', result.created_folder ? ui.path(result.created_folder) : result.no_folder_yet && 'would be made'],
      [result.dry_run ? 'Would add' : 'Added', hasDiary && String(result.added)],
      [result.dry_run ? 'Would update' : 'Updated', nonZero(result.updated)],
      ['Already there', nonZero(result.unchanged)],
      ['New notes', nonZero(result.new_notes)],
      ['Mood readings', nonZero(result.moods)],
      ['Attachments', nonZero(result.attachments)],
      ['Records', nonZero(restored?.records)],
      ['Other files', nonZero(restored?.files)],
    ]),
    rows.length > 0 && [
      '',
      ui.table(['When', 'Status', { title: 'From', optional: true }], rows),
      more(ui, imported, ROWS),
    ],
    devicesView(result, ui),
    causes(ui, 'Not imported', result.skipped),
    causes(ui, 'Both versions are kept', result.kept_both),
    causes(ui, 'Attachments that are missing', result.missing_attachments),
    nextSteps(result, ui),
  ]
}
