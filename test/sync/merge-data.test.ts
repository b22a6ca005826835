import fc from 'fast-check'
import { expect, test } from 'vitest'
import { mergeLog } from '../../src/features/merge/log.ts'
import { mergeRules } from '../../src/features/merge/rules.ts'
import { addRule } from '../../src/features/rules/rules.ts'

const time = (minute) => `2026-03-15T10:${String(minute).padStart(2, '0')}:00+00:00`
const line = (id, minute, more = {}) => `${JSON.stringify({ id, at: time(minute), ...more })}\n`

function merge(base, ours, theirs) {
  const merged = mergeLog({ base: Buffer.from(base), ours: Buffer.from(ours), theirs: Buffer.from(theirs) })
  return { ...merged, text: merged.bytes.toString() }
}

const OLD = '{"id": "Q-20260315-1", "score": 3.0, "text": "晚上"}\n'

test('records keep their bytes, and are interleaved by time', () => {
  const [a, b, c] = [line('Q-20260315-2', 1), line('Q-20260315-2-kqzw', 2), line('Q-20260315-3', 3)]
  expect(merge(OLD, OLD + a + c.trimEnd(), OLD + b).text).toBe(OLD + a + b + c)
})

test('an id made from content is one record, and a counted id is not', () => {
  const answer = (minute, feedback_id) => line('Q-20260315-1:answered', minute, { feedback_id })
  expect(merge('', answer(2, 'f'), answer(1, 'f'))).toMatchObject({ text: answer(1, 'f'), displaced: [] })
  expect(merge('', answer(1, 'f'), answer(2, 'g'))).toMatchObject({
    text: answer(1, 'f'),
    displaced: [answer(2, 'g').trim()],
  })
  expect(merge('', line('D-20260315-1', 1), line('D-20260315-1', 2)).text).toBe(
    line('D-20260315-1', 1) + line('D-20260315-1', 2),
  )
})

test('a dropped record comes back, while a mended or cleared line stays so', () => {
  const [torn, fresh, mended] = ['{"id": "Q-2\n', line('Q-20260315-2', 1), OLD.replace('3.0', '4.0')]
  expect(merge(OLD, OLD, '')).toMatchObject({ text: OLD, restored: ['Q-20260315-1'] })
  expect(merge(OLD + torn, OLD + torn + fresh, mended).text).toBe(mended + fresh)
  expect(merge(OLD, OLD + torn.trim(), OLD + fresh).text).toBe(OLD + torn + fresh)
})

test('a log that git or an editor saved differently gains no copies', () => {
  const [a, b] = [line('Q-20260315-2', 1), line('Q-20260315-3', 2)]
  expect(merge(OLD, `\ufeff${(OLD + a).replaceAll('\n', '\r\n')}`, OLD + b).text).toBe(OLD + a + b)
  expect(merge(OLD, `${OLD}<<<<<<< HEAD\n${a}=======\n${b}>>>>>>> x\n`, OLD + b).text).toBe(OLD + a + b)
})

const turns = fc.array(fc.tuple(fc.nat(2), fc.constantFrom('counted', 'content', 'sync'), fc.nat(59)), {
  maxLength: 40,
  size: 'max',
})

/** Three machines and a remote. Clocks are wrong, and each machine ends with two rounds of syncing. */
function play(steps, start, work, mergeSides) {
  const machines = [0, 1, 2].map(() => ({ base: start, ours: start }))
  let remote = start
  const rounds = [0, 1, 2, 0, 1, 2].map((who) => [who, 'sync'])
  for (const [count, [who, kind, minute]] of [...steps, ...rounds].entries()) {
    const machine = machines[who]
    if (kind === 'sync') remote = machine.base = machine.ours = mergeSides({ ...machine, theirs: remote })
    else machine.ours = work(machine.ours, kind, minute, count)
  }
  expect(machines.map(({ ours }) => ours)).toEqual([remote, remote, remote])
  return remote
}

test('fuzz: logs converge with every id once, each after the record that it cites', () => {
  const property = fc.property(turns, (steps) => {
    const made = new Set()
    const work = (log, kind, minute, count) => {
      const id = kind === 'counted' ? `U-20260315-${count}` : `feedback:${minute % 4}`
      const cites = kind === 'counted' ? log.match(/U-[\d-]+(?=","at)/g)?.at(-1) : undefined
      made.add(id)
      return log.includes(`"id":"${id}"`) ? log : log + line(id, minute, { cites })
    }
    const log = play(steps, '', work, ({ base, ours, theirs }) => merge(base, ours, theirs).text)
    const records = log
      .split('\n')
      .filter(Boolean)
      .map((text) => JSON.parse(text))
    const ids = records.map(({ id }) => id)
    expect(ids.toSorted()).toEqual([...made].sort())
    expect(records.filter(({ cites }, at) => ids.indexOf(cites) > at)).toEqual([])
  })
  fc.assert(property, { seed: 9, numRuns: Number(process.env.SYNC_FUZZ_RUNS ?? 150) })
})

function withRule(book, id, scope, minute, source = id) {
  const copy = structuredClone(book)
  addRule(copy, { id, scope, text: source, expressed_at: time(minute), source_feedback_id: source })
  return copy
}

test('one id given to two rules: the newer feedback holds it, and the other is kept whole', () => {
  const base = { version: 0, rules: [] }
  const [ours, theirs] = [withRule(base, 'short', 'a', 2, 'newer'), withRule(base, 'short', 'a', 1, 'older')]
  expect(mergeRules({ base, ours, theirs }).rules).toEqual([{ ...ours.rules[0], rivals: theirs.rules }])
})

test('fuzz: rules converge on the newest in each scope, and keep the versions that they were added in', () => {
  const property = fc.property(turns, (steps) => {
    const made = new Map()
    const work = (book, scope, minute, count) => {
      const next = withRule(book, `rule-${count}`, scope, minute)
      made.set(`rule-${count}`, next.rules.at(-1))
      return next
    }
    const { version, rules } = play(steps, { version: 0, rules: [] }, work, mergeRules)
    expect([version, rules.length]).toEqual([made.size, made.size])
    for (const rule of rules) expect(rule.added_in_version).toBe(made.get(rule.id).added_in_version)
    for (const scope of new Set(rules.map((rule) => rule.scope))) {
      const inScope = rules.filter((rule) => rule.scope === scope)
      const newest = inScope
        .map((rule) => rule.expressed_at)
        .sort()
        .at(-1)
      expect(inScope.filter(({ status }) => status === 'active').map((rule) => rule.expressed_at)).toEqual([newest])
    }
  })
  fc.assert(property, { seed: 9, numRuns: Number(process.env.SYNC_FUZZ_RUNS ?? 150) })
})
