/** The `backup.daylio` inside a Daylio backup: JSON in base64, which unlike the CSV gives each mood its level. */
import { dayFrom, exactDate, readTime } from '../../features/imports/dates.ts'
import { type Attachment, excerpt, type Mood, plainLines } from '../../features/imports/entry.ts'
import { DAYLIO_MOODS } from '../../features/imports/moods.ts'
import { type Fields, fieldsIn, listIn, textIn, wordsProblem } from './fields.ts'
import type { Harvest } from './harvest.ts'
import { jsonItems } from './json-items.ts'
import { noteMarkdown } from './markup.ts'
import { extensionOf, type SourceFile, type Tree, textOf, Unreadable } from './source.ts'
import { wallClock } from './zones.ts'

function localTime({ year, month, day, hour, minute, datetime, timeZoneOffset }: Fields) {
  // Months count from 0.
  const date = typeof month === 'number' && dayFrom(String(year), month + 1, String(day))
  if (date) return { day: date, time: readTime(`${hour}:${String(minute).padStart(2, '0')}`) }
  const known = typeof datetime === 'number' && typeof timeZoneOffset === 'number'
  return known ? wallClock(datetime, timeZoneOffset) : undefined
}

/** Groups run from 1, the best, to 5. */
function moodOf(id: unknown, mood: Fields | undefined): Mood | undefined {
  if (id === undefined || id === null) return undefined
  const group = Number(mood?.mood_group_id)
  const standard = DAYLIO_MOODS[group - 1]
  return {
    label: textIn(mood?.custom_name).trim() || (standard ?? `mood ${id}`),
    pleasure: standard ? 6 - group : undefined,
  }
}

function attachmentOf(asset: Fields | undefined, tree: Tree): Attachment[] {
  const checksum = textIn(asset?.checksum)
  if (!checksum) return []
  const content = tree.named(checksum)
  return [{ name: checksum + (extensionOf(content?.path ?? '') || (asset?.type === 2 ? '.m4a' : '.jpg')), content }]
}

export async function readDaylioBackup(file: SourceFile, tree: Tree, harvest: Harvest): Promise<void> {
  const json = Buffer.from(await textOf(file), 'base64').toString()
  if (!json.includes('"dayEntries"')) throw new Unreadable('not a Daylio backup; make it again in the app')
  const byId = new Map<string, Fields>()
  for await (const { key, value } of jsonItems([json]))
    if (key !== 'dayEntries') byId.set(`${key} ${fieldsIn(value).id}`, fieldsIn(value))

  for await (const { number, value } of jsonItems([json], 'dayEntries')) {
    const entry = fieldsIn(value)
    const local = localTime(entry)
    const cause = wordsProblem(entry, 'note', 'note_title')
    if (!local || cause) {
      harvest.skip(file.label, cause ?? `no date; it begins ${excerpt(textIn(entry.note))}`, `entry ${number}`)
      continue
    }
    harvest.add({
      format: 'daylio',
      source: file.label,
      id: entry.id === undefined ? undefined : `${entry.id} ${local.day} ${local.time}`,
      date: exactDate(local.day),
      time: local.time,
      title: textIn(entry.note_title).trim() || undefined,
      text: noteMarkdown(plainLines(textIn(entry.note))),
      tags: listIn(entry.tags).flatMap((id) => textIn(byId.get(`tags ${id}`)?.name) || []),
      mood: moodOf(entry.mood, byId.get(`customMoods ${entry.mood}`)),
      attachments: listIn(entry.assets).flatMap((id) => attachmentOf(byId.get(`assets ${id}`), tree)),
    })
  }
}
