import { describe, expect, test } from 'vitest'
import { measured, stored } from './devices-support.ts'
import { causes, fileOf, folderOf, refusals, zipOf } from './support.ts'

const csv = (name, ...lines) => fileOf(name, `${lines.join('\n')}\n`)
const [D1, D2, D3] = ['2026-03-01', '2026-03-02', '2026-03-03']

test("Fitbit's steps are in UTC, and what recurs across its files counts once", async () => {
  const json = (...items) => JSON.stringify(items)
  const minute = (dateTime, value) => ({ dateTime, value })
  const night = (logId, minutesAsleep) => ({ logId, dateOfSleep: D2, minutesAsleep })
  const files = {
    'steps-2026-03-01.json': json(minute('03/02/26 04:59:00', '10'), minute('03/02/26 05:00:00', '7')),
    'steps-2026-03-02.json': json(minute('03/02/26 05:00:00', '7'), minute('03/03/26 15:00:00', '0')),
    'sleep-2026-02-01.json': json(night(1, 400)),
    'sleep-2026-03-02.json': json(night(1, 400), night(2, 30)),
    'resting_heart_rate-2026-03-01.json': json(
      minute('03/01/26 00:00:00', { value: 58.296 }),
      minute('03/02/26 00:00:00', { date: null, value: 0 }),
    ),
    'calories-2026-03-01.json': json(minute('03/02/26 05:00:00', '1.2')),
    'README.txt': '2026-03-01\nAbout this export',
  }
  const members = Object.entries(files).map(([name, text]) => [`Takeout/Fitbit/Global Export Data/${name}`, text])
  const { values, result } = await measured(await zipOf('takeout.zip', Object.fromEntries(members)))
  expect(values).toEqual({ steps: { [D1]: 10, [D2]: 7 }, sleep: { [D2]: 430 }, 'resting-heart-rate': { [D1]: 58.3 } })
  expect([result.entries, causes(result.skipped)]).toEqual([0, [expect.stringContaining('like 1 other file')]])
})

test('Google Fit gives no coordinates, a blank is not zero, and an older export keeps its last day out', async () => {
  const header = 'Low latitude (deg),Step count,Date,Distance (m),Average weight (kg)'
  const { j, values } = await measured(csv('a.csv', header, `48.137,1627,${D1},1250.4,`, `48.137,,${D2},,72.0`))
  expect(values).toEqual({ steps: { [D1]: 1627 }, distance: { [D1]: 1.25 }, weight: { [D2]: 72 } })
  await j.ok(['import', csv('b.csv', header, `,2000,${D1},,`, `,50,${D2},,`)])
  expect((await j.ok(['import', csv('c.csv', header, `,900,${D1},,`)])).devices).toMatchObject([{ kept: 1 }])
  expect(stored(j).steps).toEqual({ [D1]: 2000, [D2]: 50 })
  expect(j.read('data/devices.jsonl')).not.toContain('48.1')
})

test("Oura's trends and its newer files", async () => {
  const trends = csv('t.csv', 'date, Sleep Score,Total Sleep Duration,Average HRV', `${D1},81,27000,None`)
  expect((await measured(trends)).values).toEqual({ sleep: { [D1]: 450 }, 'sleep-score': { [D1]: 81 } })
  const { values } = await measured(
    folderOf({
      'App Data/dailysleep.csv': `id;contributors;day;score\na;"{""deep"": 9; ""rem"": 8}";${D1};77\n${D2};78\n`,
      'App Data/dailyactivity.csv': `day;score;steps\n${D1};90;8000\n`,
      'App Data/sleepmodel.csv': `day;type;total_sleep_duration;lowest_heart_rate\n${D1};long_sleep;25200;50\n${D1};sleep;1200;66\n`,
    }),
  )
  expect(values).toEqual({
    'sleep-score': { [D1]: 77, [D2]: 78 },
    steps: { [D1]: 8000 },
    sleep: { [D1]: 420 },
    'resting-heart-rate': { [D1]: 50 },
  })
})

test('a cycle of Whoop belongs to the day of waking, and the longer sleep wins', async () => {
  const { values, reasons } = await measured(
    csv(
      'cycles.csv',
      'Cycle start time,Wake onset,Asleep duration (min),Recovery score %',
      `${D3} 23:00:00,,,`,
      `${D2} 23:30:00,${D3} 07:00:00,420,70`,
      `${D2} 13:00:00,${D2} 15:00:00,100,20`,
      `${D2} 00:30:00,${D2} 07:00:00,380,55`,
    ),
  )
  expect([values, reasons]).toEqual([{ sleep: { [D2]: 380, [D3]: 420 }, recovery: { [D2]: 55, [D3]: 70 } }, []])
})

describe('Garmin', () => {
  test.each([
    ['Activity Type,Date,Distance,Calories,Time,Steps', '"3.40","1,195"'],
    ['Aktivitätstyp,Datum,Distanz,Kalorien,Zeit,Schritte', '"3,40","1.195"'],
  ])('sums workouts under %s', async (header, numbers) => {
    const rows = [`Run,${D1} 18:00:00,${numbers},01:00:30,"7,902"`, `Yoga,${D1} 07:00:00,--,--,00:09:30.0,--`]
    const { values } = await measured(csv('Activities.csv', header, ...rows))
    expect(values).toEqual({ workout: { [D1]: 70 }, 'workout-calories': { [D1]: 1195 } })
  })

  test('reads nights, and no weeks', async () => {
    const rows = [`${D1},80,52,6h 17min`, `${D2},--,--,--`, '"Feb 23, 2026 - Mar 1, 2026",70,50,7h 0min']
    const { values, reasons } = await measured(csv('Sleep.csv', 'Date,Score,Resting Heart Rate,Duration', ...rows))
    expect([values.sleep, reasons]).toEqual([{ [D1]: 377 }, [[4, expect.stringContaining('not one day')]]])
    const weeks = csv('Sleep.csv', 'Date,Avg Score,Avg Duration', 'Oct 1-7,70,7h 0min')
    expect(await refusals(weeks)).toEqual([expect.stringContaining('weekly averages')])
  })
})

describe('Loop', () => {
  const habits = 'Position,Name,Type,Unit\n001,"Read, write",YES_NO,\n002,跑步,NUMERICAL,km\n'
  const combined = `Date,Read, write,跑步,\n${D3},SKIP,UNKNOWN,\n${D2},YES_AUTO,NO,\n${D1},YES_MANUAL,5250,\n`
  const expected = { 'read,-write': { [D1]: 1, [D2]: 0 }, 跑步: { [D1]: 5.25, [D2]: 0 } }

  test("prefers each habit's own file", async () => {
    const { values, result } = await measured(
      await zipOf('Loop Habits CSV 2026-03-04.zip', {
        'Habits.csv': habits,
        'Checkmarks.csv': combined,
        'Scores.csv': `Date,a,b,\n${D1},0.5,0.1,\n`,
        '001 Read write/Checkmarks.csv': `Date,Value,Notes\n${D3},SKIP,\n${D2},YES_AUTO,\n${D1},YES_MANUAL,good, long\n`,
        '001 Read write/Scores.csv': `${D1},0.5\n`,
        '002/Checkmarks.csv': `${D2},0\n${D1},5250\n`,
      }),
    )
    expect([values, causes(result.skipped)]).toEqual([expected, [expect.stringContaining('1 note')]])
  })

  test('needs Habits.csv for a name with a comma', async () => {
    expect((await measured(folderOf({ 'Habits.csv': habits, 'Checkmarks.csv': combined }))).values).toEqual(expected)
    expect(await refusals(fileOf('Checkmarks.csv', combined))).toEqual([expect.stringContaining('holds a comma')])
  })

  test('tells amounts by their size in an older export', async () => {
    const entry = (value) => `Entry(timestamp=Timestamp(unixTime=1), value=${value})`
    const file = csv('Checkmarks.csv', 'Date,Walk,Water,', `${D2},${entry(3)},${entry(0)},`, `${D1},${entry(2)},1500,`)
    expect((await measured(file)).values).toEqual({ walk: { [D1]: 1 }, water: { [D1]: 1.5, [D2]: 0 } })
  })
})

describe('any CSV', () => {
  test('takes the columns that the flags name, as a spreadsheet saves them', async () => {
    const lines = [
      '\ufeffMy scale',
      '',
      'Wann;Gewicht (kg);Schritte;Notiz',
      '01.03.2026;72,5;1.195;gut',
      '13.03.2026;;950;',
    ]
    const flags = ['--date-column', 'wann', '--column', 'Gewicht (kg)=weight', '--column', 'Schritte=steps']
    const { j, values } = await measured(fileOf('a.csv', lines.join('\r\n')), ...flags)
    expect(values).toEqual({ weight: { [D1]: 72.5 }, steps: { [D1]: 1195, '2026-03-13': 950 } })
    expect(await j.ok(['track', 'show', 'weight'])).toMatchObject({ unit: 'kg', sources: { [D1]: 'csv' } })
  })

  test('reads durations, times, scores and habits, and combines the rows of a day', async () => {
    const { j, values } = await measured(
      csv(
        'a.csv',
        'Date,Sleep,Bedtime,Pain,Yoga,Weight,Cups',
        `${D1} 21:00,,23:30,6/10,no,71,2`,
        `${D1} 08:00,7:30,,4/10,yes,72,1`,
      ),
    )
    const ofDay = Object.fromEntries(Object.entries(values).map(([name, days]) => [name, days[D1]]))
    expect(ofDay).toEqual({ sleep: 450, bedtime: 23.5, pain: 5, yoga: 1, weight: 71, cups: 3 })
    expect(await j.ok(['track', 'show', 'bedtime'])).toMatchObject({ type: 'clock', mean: 23.5 })
    expect(await j.ok(['track', 'show', 'pain'])).toMatchObject({ type: 'score', mean: 5 })
  })

  test('reports what it cannot read whole', async () => {
    const rows = [`${D1};950`, `${D2};1.195`, `${D3};12 or so`, '2026-03-04;1;2', 'Total;9', '2027-01-01;1']
    const { values, reasons } = await measured(csv('a.csv', 'Date;Spent', ...rows))
    expect(values).toEqual({ spent: { [D1]: 950 } })
    expect(reasons.map(([line]) => line).sort()).toEqual([3, 4, 5, 6, 7])
  })

  test('asks for the order of a date, for the columns of a table with words, and stores no places', async () => {
    const unclear = csv('a.csv', 'Date,Cups', '02/01/2026,3')
    expect(await refusals(unclear)).toEqual([expect.stringContaining('--date-order')])
    expect((await measured(unclear, '--date-order', 'dmy')).values).toEqual({ cups: { '2026-01-02': 3 } })
    const own = csv('a.csv', 'date,P_estimate,relayed_readings,text', `${D1},3,0,`)
    expect(await refusals(own)).toEqual([expect.stringContaining('JSON backup')])
    const walk = csv('a.csv', 'Date,Cups,Latitude,Note', `${D1},3,48.137,rain`)
    expect(await refusals(walk)).toEqual([expect.stringContaining('--column')])
    expect(await refusals(walk, '--column', 'Latitude=north')).toEqual([expect.stringContaining('never stored')])
    expect(await refusals(walk, '--column', 'Mugs=tea')).toEqual([expect.stringContaining('"Cups"')])
    expect((await measured(walk, '--date-column', 'Date')).values).toEqual({ cups: { [D1]: 3 } })
  })
})
