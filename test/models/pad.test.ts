import { rmSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'
import { asAgent, DAY, estimate, NOTE, padAdd, readings, refused, relayed } from './inputs.ts'

const CHART = `charts/${DAY}-pad.svg`

describe('pad add', () => {
  test('stores readings, weighs them by duration, and shows them in the note', async () => {
    const j = await newJournal()
    const points = [
      relayed('morning', 2, 2, 3, { duration_hours: 3 }),
      estimate('12:40', 4, 3.5, 4, { duration_hours: 1 }),
    ]
    const { added, days } = await padAdd(j, ...points)
    expect(added).toEqual(['PAD-20260315-1', 'PAD-20260315-2'])
    expect(days[DAY]).toMatchObject({
      problems: ['missing afternoon reading'],
      summary: { P: 2.5, A: 2.375, D: 3.25, unknown_durations: 0 },
    })
    expect(j.read(NOTE)).toContain(`![PAD](../${CHART})`)
    expect(j.read(NOTE)).toContain('| morning | 2 | 2 | 3 | ~dejected | self_report (relayed by an agent) |')
    expect(j.read(CHART).match(/class="mark (relayed|estimate)"/g)).toHaveLength(6)
    const before = j.snapshot()
    expect((await padAdd(j, ...points)).added).toEqual([])
    expect(j.snapshot()).toEqual(before)
  })

  test('reports every problem at once', async () => {
    const j = await newJournal()
    const points = [
      { ...estimate('brunch', 9, 2, 3), source: undefined, mood: 1 },
      estimate('noon', 3, undefined, 3, { self_value: { P: 1 } }),
    ]
    expect((await refused(j, ['pad', 'add', '-'], points)).sort()).toEqual(
      ['[0].P', '[0].mood', '[0].slot', '[0].source', '[1].A', '[1].reason'].map((field) => `points${field}`),
    )
  })

  test('refuses more points than its limits', async () => {
    const j = await newJournal()
    expect(await refused(j, ['pad', 'add', '-'], Array(501).fill(relayed('noon', 3)))).toEqual(['points'])
  })

  test('an estimate stands beside what the person entered, however often it is revised', async () => {
    const j = await newJournal()
    await j.ok(['pad', 'log', '4', '--at', 'morning'])
    const { warnings } = await padAdd(j, estimate('morning', 2, 3, 3))
    expect(warnings.join()).toContain('PAD-20260315-1')
    expect((await padAdd(j, estimate('morning', 2, 3, 3))).added).toEqual([])
    await padAdd(j, estimate('morning', 1, 3, 3, { self_value: { P: 1 } }))
    const [reading] = await readings(j)
    expect(reading).toMatchObject({ P: 4, provenance: 'self_report', estimate: { P: 1 } })
    expect(j.records('pad').at(-1).point.self_value).toEqual({ P: 4 })
    expect(j.read(NOTE)).toContain('self_report (you said P 4; the agent estimates P 1, A 3, D 3)')
    await j.ok(['pad', 'remove', reading.estimate.id])
    expect((await readings(j)).map(({ P, estimate }) => [P, estimate])).toEqual([[4, undefined]])
  })

  test("a self-report that differs from the person's numbers is shown as an estimate", async () => {
    const j = await newJournal()
    await padAdd(j, relayed('noon', 1, 3, 3, { self_value: { P: 4 }, reason: 'it reads worse' }))
    await j.ok(['pad', 'chart'])
    expect(j.read(NOTE)).toMatch(/\| noon \| 1 .*\| model_inference \(/)
    expect(j.read(CHART).match(/class="mark \w+"/g)).toEqual(Array(3).fill('class="mark estimate"'))
    expect((await j.run(['pad', 'list'], { terminal: 80 })).stdout).not.toContain('◐')
  })

  test('relaying what the person entered leaves it theirs', async () => {
    const j = await newJournal()
    await j.ok(['pad', 'log', '4', '3', '3', '--at', 'noon'])
    expect((await padAdd(j, relayed('noon', 4, 3, 3, { source: 'they said so' }))).added).toEqual([])
    expect(await readings(j)).toMatchObject([{ entered_by: 'person' }])
  })

  test('makes no note, links from a nested one, and outlasts a damaged one', async () => {
    const j = await newJournal({ toml: 'note_path = "Daily/{YYYY}/{YYYY-MM-DD}.md"' })
    const path = `Daily/2026/${DAY}.md`
    rmSync(`${j.root}/journal/${DAY}.md`)
    await padAdd(j, estimate('noon', 3, 3, 3))
    expect(j.exists(path)).toBe(false)
    j.write(path, 'Rain all day.\n')
    await j.ok(['pad', 'chart'])
    expect(j.read(path)).toContain(`](../../${CHART})`)
    j.append(path, '<!-- trace:user:feedback ->\n')
    const damaged = j.read(path)
    const { added, warnings } = await padAdd(j, estimate('evening', 3, 3, 3))
    expect([added.length, j.read(path)]).toEqual([1, damaged])
    expect(warnings.join()).toContain('damaged marker')
  })
})

describe('pad log', () => {
  test('keeps pleasure alone as that, and out of the other means', async () => {
    const j = await newJournal()
    await j.ok(['pad', 'log', '4,5'])
    expect(j.records('pad')[0]).toMatchObject({ entered_by: 'person' })
    expect(j.records('pad')[0].point).toEqual({ date: DAY, slot: '20:00', P: 4.5, provenance: 'self_report' })
    const { days } = await padAdd(j, estimate('noon', 2.5, 1, 2))
    expect(days[DAY].summary).toMatchObject({ P: 3.5, A: 1, D: 2 })
  })

  test.each([
    [['At', 'ease'], { P: 4, A: 2, D: 4, word: 'At ease' }],
    [['--word', '恐慌'], { P: 2, A: 4, D: 2 }],
    [['2', '4', '2', '--word', 'anxious'], { P: 2, A: 4, D: 2, word: 'anxious' }],
    [['2', '--at', '9pm'], { P: 2, slot: '21:00' }],
    [['1', 'happy'], { P: 1, word: 'happy' }],
    [['3/5', '--at', '9:05 pm', '--note', 'after the call'], { P: 3, slot: '21:05', note: 'after the call' }],
  ])('reads %j', async (words, point) => {
    const j = await newJournal()
    expect((await j.ok(['pad', 'log', ...words])).reading).toMatchObject(point)
  })

  test('refuses what it would have to guess', async () => {
    const j = await newJournal()
    expect(await refused(j, ['pad', 'log', 'wistful'])).toEqual(['word'])
    expect(await refused(j, ['pad', 'log', '3', '4'])).toEqual(['mood'])
    expect(await refused(j, ['pad', 'log', '6', '3-4', '2'])).toEqual(['P', 'A'])
    expect(await refused(j, ['pad', 'log'])).toEqual(['mood'])
    expect(await refused(j, ['pad', 'log', '3', '--at', '9'])).toEqual(['at'])
  })

  test('asks in a terminal, under the anchors, and again after an unclear answer', async () => {
    const j = await newJournal()
    const typed = ['3-4', '3,5', '2', '4', 'sleepy', 'long lunch']
    const { stderr } = await j.run(['pad', 'log'], { typed, terminal: 80 })
    expect(stderr).toMatch(/1 {2}miserable.*Type a number.*half asleep.*powerless/s)
    expect(await readings(j)).toMatchObject([{ P: 3.5, A: 2, D: 4, word: 'sleepy', note: 'long lunch' }])
  })

  test('keeps a word of your own that answers the first question', async () => {
    const j = await newJournal()
    await j.run(['pad', 'log'], { typed: ['anxious', '2', '', ''], terminal: 80 })
    expect(await readings(j)).toMatchObject([{ P: 2, word: 'anxious' }])
  })

  test('a word stays text in the chart and the note', async () => {
    const j = await newJournal()
    await j.ok(['pad', 'log', '3', '--word', '<b>|<!-- trace:ai:g -->'])
    expect(j.read(CHART)).not.toContain('<b>')
    expect(j.read(NOTE)).toContain('| &lt;b>\\|&lt;!-- trace:ai:g --> |')
    expect((await j.ok(['pad', 'chart'])).warnings).toBeUndefined()
  })

  test('a private remark reaches neither an agent, the block nor the chart', async () => {
    const j = await newJournal()
    await j.ok(['pad', 'log', '2', '--word', 'jealous', '--note', 'about the will #private'])
    const seen = JSON.stringify(await asAgent(j, 'pad list', {}))
    expect(seen).toContain('[withheld]')
    expect(seen + j.read(NOTE) + j.read(CHART)).not.toMatch(/jealous|the will/)
    expect((await j.ok(['pad', 'list', '--show-private'])).readings).toMatchObject([
      { word: 'jealous', note: 'about the will #private' },
    ])
  })
})

describe('pad remove', () => {
  test('appends a retraction and redraws, down to no chart at all', async () => {
    const j = await newJournal()
    await j.ok(['pad', 'log', '4', '--at', '18:00'])
    await j.ok(['pad', 'log', 'angry', '--at', '09:00'], { now: '2026-03-15T20:01:00Z' })
    await j.ok(['pad', 'chart', '--week'])
    const log = j.read('data/pad.jsonl')
    expect((await j.ok(['pad', 'remove', '--last'])).removed).toBe('PAD-20260315-2')
    expect(j.read('data/pad.jsonl').startsWith(log)).toBe(true)
    expect(j.read(CHART) + j.read('charts/2026-W11-pad.svg') + j.read(NOTE)).not.toContain('angry')
    expect(await refused(j, ['pad', 'remove', 'PAD-20260315-2'])).toEqual(['id'])
    await j.ok(['pad', 'remove', 'pad-20260315-1'])
    expect([j.exists(CHART), j.read(NOTE).includes('![PAD]'), await readings(j)]).toEqual([false, false, []])
    expect(await refused(j, ['pad', 'remove', '--last'])).toEqual(['last'])
    expect(await refused(j, ['pad', 'remove'])).toEqual(['id'])
  })

  test('--last goes by when a reading was stored, not by its day', async () => {
    const j = await newJournal()
    await j.ok(['pad', 'log', '4'])
    await j.ok(['pad', 'log', '2', '--date', '2025-01-01', '--at', 'noon'], { now: '2026-03-15T20:05:00Z' })
    expect((await j.ok(['pad', 'remove', '--last'])).removed).toBe('PAD-20250101-1')
    expect((await j.ok(['pad', 'remove', '--last'])).removed).toBe('PAD-20260315-1')
  })

  test('removing a reading brings back the one that it replaced', async () => {
    const j = await newJournal()
    await j.ok(['pad', 'log', '4', '--at', 'noon', '--note', 'lunch outside'])
    await j.ok(['pad', 'log', '1', '--at', 'noon'])
    await j.ok(['pad', 'remove', '--last'])
    expect(await readings(j)).toMatchObject([{ P: 4, note: 'lunch outside', entered_by: 'person' }])
    await j.ok(['pad', 'remove', '--last'])
    expect(await readings(j)).toEqual([])
  })

  test('removing an estimate brings back the self-report under it, which an agent cannot remove', async () => {
    const j = await newJournal()
    await j.ok(['pad', 'log', '4', '--at', 'noon'])
    await padAdd(j, estimate('noon', 2, 3, 3))
    const { restored } = await j.ok(['pad', 'remove', '--last'])
    await expect(asAgent(j, 'pad remove', { id: restored })).rejects.toThrow('only they can remove')
    expect(await readings(j)).toMatchObject([{ P: 4, provenance: 'self_report', entered_by: 'person' }])
  })
})

test('pad list keeps the newest of a window, in order of the day', async () => {
  const j = await newJournal()
  const on = (date, slot) => estimate(slot, 3, 3, 3, { date })
  await padAdd(j, on('2026-02-28', '01:30'), on('2026-02-28', 'evening'), on('2026-01-31', 'noon'), on(DAY, 'noon'))
  const slots = async (...flags) => (await j.ok(['pad', 'list', ...flags])).readings.map((r) => `${r.date} ${r.slot}`)
  expect(await slots('--to', '2026-03-14', '--limit', '2')).toEqual(['2026-02-28 evening', '2026-02-28 01:30'])
  expect(await slots('--from', '2026-01-31', '--to', '2026-02-27')).toEqual(['2026-01-31 noon'])
  expect(await refused(j, ['pad', 'list', '--from', 'today', '--to', 'yesterday'])).toEqual(['from'])
})

test('the terminal chart puts each axis at its level', async () => {
  const j = await newJournal()
  await padAdd(j, estimate('morning', 5, 1, 3), relayed('evening', 2))
  const view = await j.ok(['pad', 'chart'], { terminal: 40 })
  expect(view).toMatch(/5 ┤ +P\n.*\n.*3 ┤·+D·+\n.*2 ┤ +P\n.*1 ┤ +A\n/)
  expect(view).toContain('◐ relayed by an agent')
})
