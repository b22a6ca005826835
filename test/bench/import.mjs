// Importing into an empty journal: entries at three sizes, and a zip with 1 GB of photos.
import { randomBytes } from 'node:crypto'
import { createWriteStream, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import yazl from 'yazl'

const PHOTO_BYTES = 4 * 2 ** 20
const PHOTOS = 256
const SENTENCE = 'Walked to the harbour before work, and the light was good. '

function entryAt(number, aDay) {
  const stamp = new Date(Date.UTC(2026, 0, 1, 18) - (number * 86_400_000) / aDay).toISOString()
  return {
    stamp,
    day: stamp.slice(0, 10),
    time: stamp.slice(11, 16),
    text: `Entry ${number}. ${SENTENCE.repeat(8)}#walk`,
  }
}

const entries = (count, aDay = 2) => Array.from({ length: count }, (_, number) => entryAt(number, aDay))

function dayOne(count, more = () => ({})) {
  const listed = entries(count).map(({ stamp, text }, number) => ({
    creationDate: stamp,
    timeZone: 'Europe/Lisbon',
    text: text.replaceAll('.', '\\.'),
    richText: JSON.stringify({ contents: [{ text }] }),
    tags: ['harbour'],
    ...more(number),
  }))
  return JSON.stringify({ metadata: { version: '1.0' }, entries: listed }, null, 2)
}

function daylio(count, aDay) {
  const rows = entries(count, aDay).map(({ day, time, text }) => `${day},${time},good,walk | friends,"${text}"`)
  return ['full_date,time,mood,activities,note', ...rows].join('\n')
}

async function writePhotoZip(path) {
  const zip = new yazl.ZipFile()
  const name = (number) => String(number).padStart(32, '0')
  const json = dayOne(PHOTOS, (number) => ({ photos: [{ identifier: `P${number}`, md5: name(number), type: 'jpeg' }] }))
  zip.addBuffer(Buffer.from(json), 'Journal.json')
  const photo = `${path}.jpeg`
  writeFileSync(photo, randomBytes(PHOTO_BYTES))
  for (let number = 0; number < PHOTOS; number++)
    zip.addFile(photo, `photos/${name(number)}.jpeg`, { compressionLevel: 1 })
  zip.end()
  await pipeline(zip.outputStream, createWriteStream(path))
}

export default async ({ scratch, ratio }) => {
  const folder = mkdtempSync(join(scratch, 'import-'))
  const root = join(folder, 'journal')
  function emptyJournal() {
    rmSync(root, { recursive: true, force: true })
    mkdirSync(root)
    writeFileSync(join(root, 'trace.toml'), 'timezone = "UTC"\ndata_dir = "."\n')
  }

  function measure(name, file, { content, rounds = 0, flags = [], limit }) {
    if (content) writeFileSync(join(folder, file), content)
    const measured = ratio({ root, args: ['import', join(folder, file), ...flags], before: emptyJournal, rounds })
    return { name, ...measured, limit }
  }

  const limited = { limit: 200, rounds: 3 }
  const small = measure('import 5,000 Day One entries', 'small.json', { content: dayOne(5000), ...limited })
  const moods = measure('import 5,000 Daylio entries with moods', 'moods.csv', { content: daylio(5000), ...limited })
  const large = measure('import 50,000 Day One entries', 'large.json', { content: dayOne(50_000) })
  const dry = measure('import 50,000 Day One entries, dry run', 'large.json', { flags: ['--dry-run'] })
  const most = measure('import 200,000 Daylio entries with moods', 'most.csv', { content: daylio(200_000, 8) })
  await writePhotoZip(join(folder, 'photos.zip'))
  const photos = measure('import a zip with 1 GB of photos', 'photos.zip', {})
  rmSync(folder, { recursive: true })
  return [
    small,
    moods,
    { ...large, remark: `${(large.ratio / small.ratio).toFixed(1)} times 5,000` },
    dry,
    most,
    photos,
  ]
}
