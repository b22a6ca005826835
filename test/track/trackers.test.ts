import fc from 'fast-check'
import { expect, test } from 'vitest'
import { proseOf } from '../../src/document/markdown.ts'
import { parseNote } from '../../src/document/note.ts'
import { describedIn, found, readDays } from './reading.ts'

test.each([
  ['A #run with @Robin. #sleep:7.5h weight:: 74.1 and so on', ['#run', '@robin', '#sleep 7.5h', 'weight 74.1']],
  ["(#Run), @robin's #work/deep-focus.", ['#run', '@robin', '#work/deep-focus']],
  ['今天#跑步，和@小明 ＃睡眠：7小时 #café', ['#跑步', '@小明', '#睡眠 7h', '#café']],
  [
    '#a:7,5h #b:10,000 #c:7h30 #d:7:45 #e:-3°C #f:3/5',
    ['#a 7.5h', '#b 10000', '#c 7.5h', '#d 7.75h', '#e -3°c', '#f 3/5'],
  ],
  ['- 08:00 **weight**:: 74.1 kg [steps:: 9000] #[[long walk]]', ['weight 74.1kg', 'steps 9000', '#long-walk']],
  ['#run:5km, later #run:500m and #run', ['#run 5.5km']],
  ['weight:: 75 then weight:: 74', ['weight 74']],
  ['#coffee:0 #plan: 3 things #due:2026-03-02', ['#coffee 0', '#plan', '#due']],
  ['- a list\n\n    - nested #run', ['#run']],
  ['a stray ` and <!-- then #run', ['#run']],
])('reads %j', (text, expected) => expect(found(text)).toEqual(expected))

test.each([
  '`#code` and ``a ` #span``',
  '```\n#fenced\n```\n~~~\n@fenced\n~~~',
  'text\n\n    #indented',
  '# A #heading\n## @another\nA #title\n===',
  'https://example.org/a?b=1,#part example.org/x/@name [a](#anchor) [[#Heading]]',
  'robin@example.org C# issue #12 &#x27; \\#escaped',
  '<!-- #comment\n@too --> <span style="color: #fff">',
  'due:: 2026-03-02 id:: 63f1a2b3 status:: done std::vector',
])('finds nothing in %j', (text) => expect(found(text)).toEqual([]))

test('a note has those of its front matter and journal, never those of the AI or of feedback', () => {
  const text = `\ufeff---\ndate: 2026-03-02\nweek: 10\nMood: "4"\nsleep: 7.5 h # short\nsummary: 3 meetings\ntags:\n  - yoga\n---
#run\n<!-- trace:ai:headline -->\n## H\n#invented\n<!-- trace:user:feedback -->\n## F\nStop counting #beer\n`
  for (const eol of ['\n', '\r\n']) {
    const note = parseNote(Buffer.from(text.replaceAll('\n', eol)))
    expect(describedIn(note)).toEqual(['mood 4', 'sleep 7.5h', '#yoga', '#run'])
  }
})

test('a series is in its commonest unit, and an amount that does not convert is reported', () => {
  const { first, values, unread } = readDays(['#nap:1h', '#nap:30min', 'nap:: 2h', '#nap:3km', '#nap'])
  expect([first.unit, values]).toEqual(['h', [1, 0.5, 2, null, null]])
  expect(unread).toMatchObject([{ date: '2026-03-05', line: 1, text: '#nap:3km', reason: 'km does not convert to h' }])
})

test('any text keeps its offsets as prose, and gives finite amounts', () => {
  const piece = fc.constantFrom(
    ...'# @ :: : ` ``` <!-- --> [ ] ( ) a 7 , . h 跑 😀 http:// < > = -'.split(' '),
    ' ',
    '\n',
  )
  const property = fc.property(fc.array(piece, { maxLength: 60 }), (pieces) => {
    const text = pieces.join('')
    const lengths = (lines) => lines.split('\n').map((line) => line.length)
    expect(lengths(proseOf(text))).toEqual(lengths(text))
    for (const value of readDays([text]).summaries.flatMap(({ by_day }) => Object.values(by_day)))
      expect(Number.isFinite(value ?? 0)).toBe(true)
  })
  fc.assert(property, { seed: 5, numRuns: 500 })
})
