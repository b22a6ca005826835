import { describe, expect, test } from 'vitest'
import { dateProblem, dateWords } from '../../src/core/date-words.ts'
import { listTools } from '../../src/engine/agent/tools.ts'
import { ALIASES, COMMAND_NAMES, subcommandsOf } from '../../src/engine/catalogue.ts'
import { wordsOf } from '../agents/examples.ts'
import { etrace, newJournal } from '../support/journal.ts'

describe('everyday words', () => {
  test.each([
    ['today', 'note show'],
    ['yesterday', 'note show 2026-03-14'],
    ['show last friday', 'note show 2026-03-13'],
    ['--json list --limit 2', 'note list --limit 2'],
    ['search the lake', 'note search the lake'],
    ['stats --week', 'review --week'],
    ['status', '--json'],
    ['mood 4 --dry-run', 'pad log 4 --dry-run'],
    ['note 3 days ago --dry-run', 'note 2026-03-12 --dry-run'],
    ['pad list --from "march 2" --to tuesday', 'pad list --from 2026-03-02 --to 2026-03-10'],
    ['review --week "2 weeks ago"', 'review --week 2026-03-01'],
  ])('%s is %s', async (short, full) => {
    const journal = await newJournal({ demo: true })
    expect(await journal.ok(wordsOf(short))).toEqual(await journal.ok(wordsOf(full)))
  })

  test('each stands for a command, hides none, and is no tool', async () => {
    const tools = (await listTools()).map(({ name }) => name)
    for (const [word, { name }] of ALIASES) {
      expect(['', ...COMMAND_NAMES]).toContain(name)
      expect([COMMAND_NAMES.includes(word), subcommandsOf(word), tools.includes(word)]).toEqual([false, [], false])
    }
  })

  test('help opens with six of them', async () => {
    const opening = (await etrace(['--help'])).stdout.split('Your journal')[0]
    expect(opening.match(/^ +etrace \S+/gm)).toHaveLength(6)
    expect((await etrace(['help', 'mood'])).stdout).toContain('For short: etrace mood')
  })
})

describe('a line', () => {
  test.each([
    [['Walked to the lake'], 'Walked to the lake'],
    [['had', 'a', 'good', 'day'], 'had a good day'],
    [['--at', '9:00', 'Slept badly'], 'Slept badly'],
    [['今天去了湖边'], '今天去了湖边'],
    [['add', '--json', 'true', 'story', '--at=9pm'], 'true story'],
    [['write', '- milk', '-5', '"cold"', 'help'], '- milk -5 "cold" help'],
    [['add', 'pass --dry to rsync'], 'pass --dry to rsync'],
    [['add', 'pass', '--', '--dry', 'to', 'rsync'], 'pass --dry to rsync'],
  ])('%j is stored', async (argv, text) => {
    expect(await (await newJournal()).ok(argv)).toMatchObject({ text, date: '2026-03-15' })
  })

  test.each([
    ['lake', '"lake" is no command'],
    ['lake --date today', '"lake" is no command'],
    ['serach lake', 'did you mean "search"?'],
    ['ntoe add Words', 'did you mean "note"?'],
    ['pda log 4', 'did you mean "pad"?'],
    ['"note add Words"', 'did you mean "note add"?'],
    ['predict day.json', 'did you mean "g predict"?'],
    ['note add remember to pass --dry to rsync', 'type: etrace note add "remember to pass --dry to rsync"'],
    ['note add try the --json flag --at 9:00', 'type: etrace note add "try the --json flag" --at 9:00'],
    ['add use --config x for $5', `type: etrace note add 'use --config x for $5'`],
    ['add try -h first', '-h stands amid the text'],
    ['feedback add never say --dry-run again', 'amid the text'],
    ['note add Ran it --verbose', 'type: etrace note add "Ran it --verbose"'],
    ['note add --verbose', 'type: etrace note add -- --verbose'],
    ['note add Late --date 2/3', 'ambiguous: write "February 3" or "March 2"'],
  ])('%s is refused, and nothing is written', async (line, message) => {
    const journal = await newJournal()
    const before = journal.snapshot()
    const { code, stderr } = await journal.run(line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', '')))
    expect([code, stderr, journal.snapshot()]).toEqual([2, expect.stringContaining(message), before])
  })
})

test.each([
  ['Sunday', '2026-03-15'],
  ['last sunday', '2026-03-08'],
  ['mon', '2026-03-09'],
  [' Last  Friday', '2026-03-13'],
  ['3 days ago', '2026-03-12'],
  ['a week ago', '2026-03-08'],
  ['three months ago', '2025-12-15'],
  ['march 2', '2026-03-02'],
  ['16th of March', '2025-03-16'],
  ['feb 29', '2024-02-29'],
  ['Sept. 3, 2019', '2019-09-03'],
  ['the day before yesterday', '2026-03-13'],
  ['february 30', undefined],
  ['march 2026', undefined],
  ['last', undefined],
  ['2/3', undefined],
])('on Sunday 15 March 2026, "%s" is %s', (words, day) => {
  expect(dateWords(words)?.('2026-03-15')).toBe(day)
})

test('a short month ends a month ago, and only a date with two readings is called ambiguous', () => {
  expect(dateWords('1 month ago')('2026-03-31')).toBe('2026-02-28')
  expect(['2/3', '02.03.2026', '13/3'].map((text) => dateProblem(text).includes('ambiguous'))).toEqual([
    true,
    true,
    false,
  ])
})
