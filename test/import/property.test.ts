import fc from 'fast-check'
import { expect, test } from 'vitest'
import { addDays } from '../../src/core/days.ts'
import { parseNote } from '../../src/document/note.ts'
import { newJournal } from '../support/journal.ts'
import { fileOf, folderOf, zipOf } from './support.ts'

const WORDS = [
  'rain',
  'café,',
  '雨の日。',
  '"so"',
  '🙂',
  'a;b',
  '(aside)',
  '1.5',
  'x<y',
  'R&D',
  '[1]',
  'C:\\dir',
  '#tag',
  '$&',
  'snake_case',
]
const ZONES = { 'Asia/Kolkata': 330, 'Pacific/Honolulu': -600, 'Pacific/Kiritimati': 840 }

const entry = fc.record({
  day: fc.nat(3).map((count) => addDays('2024-02-27', count)),
  minute: fc.oneof(fc.nat(1439), fc.constantFrom(0, 720, 1439)),
  zone: fc.constantFrom(...Object.keys(ZONES)),
  lines: fc.array(fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 5 }), { minLength: 1, maxLength: 3 }),
})

/** Every line names its entry, so that it can be counted. */
const diary = fc.array(entry, { minLength: 2, maxLength: 12 }).map((entries) =>
  entries.map(({ lines, minute, ...rest }, at) => ({
    ...rest,
    at,
    minute,
    time: new Date(minute * 60_000).toISOString().slice(11, 16),
    text: lines.map((words, line) => `${words.join(' ')} e${at}l${line}e`).join('\n'),
  })),
)

const html = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('\n', '<br>')
const twelveHour = ({ minute, time }) =>
  `${Math.floor(minute / 60) % 12 || 12}${time.slice(2)}:00 ${minute < 720 ? 'AM' : 'PM'}`
const pages = (entries, path, content = ({ text }) => text) =>
  Object.fromEntries(entries.map((each) => [path(each), content(each)]))
const byDay = (entries, path, piece) =>
  pages(entries, path, ({ day }) => entries.flatMap((each) => (each.day === day ? piece(each) : [])).join('\n\n'))

const dayOne = (entries) =>
  JSON.stringify({
    entries: entries.map(({ day, minute, zone, text }) => ({
      creationDate: new Date(Date.parse(day) + (minute - ZONES[zone]) * 60_000).toISOString(),
      timeZone: zone,
      text: text.replace(/[.()[\]#_\\]/g, '\\$&'),
    })),
  })

function daylioBackup(entries) {
  const dayEntries = entries.map(({ day, minute, text }) => {
    const [year, month, date] = day.split('-').map(Number)
    return { year, month: month - 1, day: date, hour: Math.floor(minute / 60), minute: minute % 60, note: html(text) }
  })
  return zipOf('a.daylio', { 'backup.daylio': Buffer.from(JSON.stringify({ dayEntries })).toString('base64') })
}

const WRITERS = {
  'a folder of pages': (entries) => folderOf(pages(entries, ({ day, at }) => `${at}/${day}.md`)),
  'one text file': (entries) => fileOf('a.txt', entries.map(({ day, text }) => `## ${day}\n${text}\n`).join('')),
  Obsidian: (entries) =>
    folderOf({
      '.obsidian/daily-notes.json': { format: 'YYYY/DD.MM' },
      ...byDay(
        entries,
        ({ day }) => `2024/${day.slice(8)}.${day.slice(5, 7)}.md`,
        ({ text }) => text,
      ),
    }),
  Logseq: (entries) =>
    folderOf(
      byDay(
        entries,
        ({ day }) => `journals/${day.replaceAll('-', '_')}.md`,
        ({ text }) => `- ${text}`,
      ),
    ),
  'Day One JSON': (entries) => fileOf('a.json', dayOne(entries)),
  'a Day One zip': (entries) => zipOf('a.zip', { 'Journal.json': dayOne(entries) }),
  'a jrnl file': (entries) =>
    fileOf('a.txt', entries.map((each) => `[${each.day} ${twelveHour(each)}] ${each.text}\n`).join('\n')),
  'a jrnl folder': (entries) =>
    folderOf(
      byDay(
        entries,
        ({ day }) => `${day.replaceAll('-', '/')}.txt`,
        ({ time, text }) => `[${time}] ${text}`,
      ),
    ),
  'jrnl JSON': (entries) =>
    fileOf('a.json', {
      entries: entries.map(({ day, time, text }) => ({ date: day, time, title: 'Title.', body: text })),
    }),
  'Daylio CSV': (entries) =>
    fileOf(
      'a.csv',
      `full_date,time,mood,note\n${entries.map(({ day, time, text }) => `${day},${time},good,"${html(text).replaceAll('"', '""')}"`).join('\n')}`,
    ),
  'a Daylio backup': daylioBackup,
  'Apple Journal': (entries) =>
    folderOf(
      pages(
        entries,
        ({ at }) => `Entries/${at}.html`,
        ({ day, text }) =>
          `<div class="pageHeader">${new Date(day).toUTCString().slice(0, 16)}</div><p class="p2">${html(text)}</p>`,
      ),
    ),
}

test.each(Object.keys(WRITERS))("from %s, every entry's words are in its day's note, once", async (format) => {
  const property = fc.asyncProperty(diary, async (entries) => {
    const [j, path] = [await newJournal(), await WRITERS[format](entries)]
    expect((await j.ok(['import', path])).skipped).toEqual([])
    expect((await j.ok(['import', path])).added).toBe(0)
    const notes = Object.keys(j.snapshot()).filter((file) => file.startsWith('journal/'))
    for (const file of notes) expect(parseNote(Buffer.from(j.read(file))).problems).toEqual([])
    for (const { day, text } of entries) {
      const found = notes.flatMap((file) => j.read(file).split(text).slice(1).fill(file))
      expect(found).toEqual([`journal/${day}.md`])
    }
  })
  await fc.assert(property, { seed: 7, numRuns: 3 })
})
