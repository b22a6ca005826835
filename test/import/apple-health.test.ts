import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createStretches } from '../../src/adapters/importers/devices/stretches.ts'
import { measured, stored } from './devices-support.ts'
import { fileOf, refusals, zipOf } from './support.ts'

const at = (time) => `2026-03-${time}:00 -0500`
const record = (type, source, from, to, value, more = '', inside = '') =>
  `<Record type="HK${type}" sourceName="${source}" ${more} startDate="${at(from)}" endDate="${at(to)}" value="${value}">${inside}</Record>`
const steps = (...parts) => record('QuantityTypeIdentifierStepCount', ...parts)
const weight = (time, value, unit) =>
  record('QuantityTypeIdentifierBodyMass', 'Scale', time, time, value, `unit="${unit}"`)
const sleep = (source, from, to, stage) =>
  record('CategoryTypeIdentifierSleepAnalysis', source, from, to, `HKCategoryValueSleepAnalysis${stage}`)
const workout = (source, from, to, duration, unit = 'min') =>
  `<Workout sourceName="${source}" duration="${duration}" durationUnit="${unit}" startDate="${at(from)}" endDate="${at(to)}"/>`
const xml = (elements, made = '07 12:00') =>
  `<?xml version="1.0"?>\n<!DOCTYPE HealthData [\n<!ATTLIST Me\n a CDATA #IMPLIED\n<!ELEMENT Eye EMPTY>\n>\n]>\n<HealthData locale="en_US">\n<ExportDate value="${at(made)}"/>\n${elements.join('\n')}\n</HealthData>\n`
const exportOf = (...parts) => fileOf('export.xml', xml(...parts))

test('steps count once where sources overlap, whatever a source is called', async () => {
  const { values } = await measured(
    exportOf([
      steps('Kit’s\u00a0iPhone', '02 10:05', '02 10:15', 800),
      steps('Wrist\v', '02 10:00', '02 10:10', 1000, 'device="&lt;&lt;HKDevice: 0x1&gt;, model:Watch, hardware:x&gt;"'),
      steps('Watch', '03 09:00', '03 09:10', 500),
      steps('Health', '03 09:00', '03 09:05', 100, '', '<MetadataEntry key="HKWasUserEntered" value="1"/>'),
      `<Correlation>${steps('App', '03 15:00', '03 15:10', 999)}</Correlation>`,
    ]),
  )
  expect(values).toEqual({ steps: { '2026-03-02': 1400, '2026-03-03': 350 } })
})

test('a night goes to the day of waking, by its best source, and weights and workouts keep their units', async () => {
  const { j, values } = await measured(
    exportOf([
      sleep('Watch', '02 22:00', '03 07:00', 'InBed'),
      sleep('Watch', '02 22:30', '02 23:30', 'AsleepCore'),
      sleep('Watch', '02 23:30', '03 00:30', 'Awake'),
      sleep('Watch', '03 00:30', '03 06:00', 'AsleepDeep'),
      sleep('Watch', '03 05:00', '03 06:30', 'AsleepREM'),
      sleep('Pillow', '02 22:00', '03 07:00', 'Asleep'),
      sleep('Pillow', '03 23:00', '04 06:00', 'Asleep'),
      weight('02 21:00', 81.5, 'kg'),
      weight('02 07:00', 180, 'lb'),
      workout('Watch', '02 17:00', '02 17:40', 30),
      workout('Strava', '02 17:00', '02 17:40', 40),
      workout('Strava', '02 22:00', '02 22:15', 900, 's'),
      record('CategoryTypeIdentifierMindfulSession', 'Calm', '02 08:00', '02 08:10', ''),
    ]),
  )
  expect(values).toEqual({
    sleep: { '2026-03-03': 420, '2026-03-04': 420 },
    weight: { '2026-03-02': 81.5 },
    workout: { '2026-03-02': 45 },
    mindful: { '2026-03-02': 10 },
  })
  expect((await j.ok(['track', 'show', 'weight'])).sources).toEqual({ '2026-03-02': 'apple-health' })
})

test('a zip is read by content, in the zone of the journal, and a day with a broken record has no total', async () => {
  const abroad = steps('Watch', '03 02:00', '03 02:10', 70).replaceAll('-0500', '+0200')
  const twelveHours = steps('Watch', '05 1:00', '05 1:10', 5).replaceAll(' -0500', '\u202fPM -0500')
  const { values, result } = await measured(
    await zipOf('export.zip', {
      'apple_health_export/导出.xml': xml([
        ...[abroad, twelveHours],
        ...[steps('Watch', '04 10:00', '04 10:10', 20), steps('Watch', '04 11:00', '04 11:10', '3x')],
      ]),
      'apple_health_export/export_cda.xml': '<ClinicalDocument/>',
      'apple_health_export/workout-routes/route.gpx': '<gpx lat="1"/>',
    }),
  )
  expect(values).toEqual({ steps: { '2026-03-02': 70, '2026-03-05': 5 } })
  expect(result).toMatchObject({ skipped: [], unread: [{ date: '2026-03-04', reason: 'it is not a number' }] })
})

test('an export that is cut short or broken is refused', async () => {
  const whole = xml([steps('Watch', '02 10:00', '02 10:10', 10), steps('Watch', '02 11:00', '02 11:10', 10)])
  expect(await refusals(fileOf('e.xml', whole.slice(0, -60)))).toEqual([expect.stringContaining('cut short')])
  expect(await refusals(fileOf('e.xml', whole.replace('</Record>', '')))).toEqual([expect.stringContaining('broken')])
})

test('the same export changes nothing, a newer one replaces its days, and an older one does not', async () => {
  const early = [weight('01 07:00', 80, 'kg'), weight('02 07:00', 8, 'kg'), steps('Watch', '03 10:00', '03 10:10', 10)]
  const older = exportOf(early, '03 12:00')
  const { j } = await measured(older)
  const log = j.read('data/devices.jsonl')
  expect((await j.ok(['import', older])).devices).toMatchObject([{ added: 0, replaced: 0, unchanged: 3 }])
  expect(j.read('data/devices.jsonl')).toBe(log)
  await j.ok(['import', exportOf([early[0], early[2], steps('Watch', '03 18:00', '03 18:10', 15)])])
  expect((await j.ok(['import', older])).devices).toMatchObject([{ replaced: 0, kept: 2 }])
  expect(stored(j)).toEqual({ weight: { '2026-03-01': 80 }, steps: { '2026-03-03': 25 } })
})

test('totals agree with counting hour by hour, across midnights', () => {
  const stretch = fc.tuple(fc.nat(2), fc.nat(80), fc.integer({ min: 1, max: 60 }))
  const dayAt = (seconds) => String(Math.floor((seconds + 5 * 3600) / 86_400))
  fc.assert(
    fc.property(fc.uniqueArray(stretch, { selector: String }), (list) => {
      const [stretches, expected] = [createStretches(), new Map()]
      const sources = [0, 1, 2].map((rank) => ({ name: 'a', rank }))
      for (const [rank, from, hours] of list) {
        stretches.add(sources[rank], { start: from * 3600, end: (from + hours) * 3600, amount: hours })
        const isFree = (hour) => !list.some(([other, a, length]) => other < rank && hour >= a && hour < a + length)
        const free = Array.from({ length: hours }, (_, hour) => from + hour).filter(isFree).length
        expected.set(dayAt(from * 3600), (expected.get(dayAt(from * 3600)) ?? 0) + free)
      }
      const totals = stretches.totals(dayAt)
      for (const [day, total] of expected) expect(totals.get(day)).toBeCloseTo(total)
    }),
    { seed: 16, numRuns: 300 },
  )
})
