import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { findMatches } from '../../src/features/patterns/match.ts'
import { PatternText, parsePattern } from '../../src/features/patterns/pattern.ts'
import { parseReplacement, replaceMatches } from '../../src/features/patterns/replace.ts'

const captures = (pattern, text) => findMatches(parsePattern(pattern), text).map((match) => match.captures)
const rewrite = (source, replacement, text) => {
  const pattern = parsePattern(source)
  return replaceMatches(pattern, parseReplacement(replacement, pattern), text).text
}

describe('matching', () => {
  test.each([
    ['slept $H hours', 'I Slept 7.5 hours, then slept two hours.', [{ H: '7.5' }, { H: 'two' }]],
    ['slept $H hours', 'slept **7** hours', [{ H: '7' }]],
    ['slept $H hours', '> slept 7\r\n> hours', [{ H: '7' }]],
    ['slept $H hours', '[slept 6 hours](notes/slept 9 hours.md)', [{ H: '6' }]],
    ['slept $H hours', '- a\n\n    slept 6 hours', [{ H: '6' }]],
    ['bed at $T', 'Bed at 22:30.', [{ T: '22:30' }]],
    ['睡了$H小时', '昨晚睡了7小时。', [{ H: '7' }]],
    ['和$$$WHO吃饭', '中午和小王、小李吃饭。', [{ WHO: '小王、小李' }]],
    ['felt $$$HOW', 'I felt tired, but *quite* happy. Then bed.', [{ HOW: 'tired, but quite happy' }]],
    ['met $$$WHO at $_', 'met Ana and Bo at noon at last', [{ WHO: 'Ana and Bo' }]],
    ['met $$$WHO at', 'I met Dr. Okafor at noon.', [{ WHO: 'Dr. Okafor' }]],
    ['$W and $W', 'Again and again, now and then', [{ W: 'Again' }]],
    ['$$$A or $$$A', 'It is all in or all in', [{ A: 'all in' }]],
    ['paid \\$$N', 'paid $12.50', [{ N: '12.50' }]],
    ['paid $5', 'paid $5, not paid $50', [{}]],
    ["didn't $V", 'I didn’t run', [{ V: 'run' }]],
    ['café $X', 'CAFE\u0301 closed', [{ X: 'closed' }]],
  ])('%s in %j', (pattern, text, expected) => expect(captures(pattern, text)).toEqual(expected))

  test.each([
    '`slept 7 hours`',
    'slept `7` hours',
    '```\nslept 7 hours\n```',
    '````\n```\nslept 7 hours\n````',
    'text\n\n    slept 7 hours',
    '<!-- slept 7 hours -->',
    '<!-- hint:\n\nslept 7 hours -->',
    '%% slept 7 hours %%',
    '<code>slept 7 hours</code>',
    '<pre>\nslept 7 hours\n</pre>',
    '[x](<slept 7 hours>)',
    '[x](a "slept 7 hours")',
    '[[slept 7 hours]]',
    '[[slept 7 hours|that night]]',
    '[x]: a "slept 7 hours"',
    '<img alt="slept 7 hours">',
    'slept 7\n\nhours',
    '- slept 7\n- hours',
    '# slept 7\nhours',
    '| slept | 7 hours |',
    'overslept 7 hours',
    'slept seven whole hours',
  ])('nothing matches in %j', (text) => expect(captures('slept $H hours', text)).toEqual([]))

  test('a run stays within its sentence', () => {
    expect(captures('met $$$WHO today', 'I met Ana. It rained today.')).toEqual([])
  })

  test.each([
    ['', 'must hold a word'],
    ['slept $hours', 'write $HOURS'],
    ['a $$B', 'cannot read "$$B"'],
    ['a $ b', 'cannot read "$"'],
    ['$$$A $$$B', 'two $$$ runs'],
    ['$A and $$$A', 'both one word and a run'],
  ])('%j is an error', (pattern, message) => expect(() => parsePattern(pattern)).toThrow(message))

  test('a pattern with endless ways to match is refused', () => {
    expect(() => captures('$$$A a $$$B a $$$C a $$$D b', `b ${'a '.repeat(300)}`)).toThrow('too many ways')
  })
})

describe('replacing', () => {
  test.each([
    ['the user', 'you', 'The user ran. I told the user.', 'You ran. I told you.'],
    ['the user', 'you', 'the **user** ran, **the** user sat', '**you** ran, **you** sat'],
    ['the user', 'you', 'ask the [user](the user.md) `the user`', 'ask [you](the user.md) `the user`'],
    ['the user', 'you', "the user's day", "the user's day"],
    ['a big dog', 'it', 'saw a **big** dog', 'saw it'],
    ['the user $$$R', 'you $$$R', 'the user **ran** to [town](a) fast.', 'you **ran** to [town](a) fast.'],
    ['$A then $B', '$B after $A', 'tea then cake', 'cake after tea'],
    ['Robin', 'a friend', 'Met Robin.', 'Met a friend.'],
    ['very', '', 'very good, a **very** very good day', 'good, a good day'],
    ['用户', '你', '今天**用户**跑步了', '今天**你**跑步了'],
  ])('%s → %s in %j', (pattern, replacement, text, expected) => {
    expect(rewrite(pattern, replacement, text)).toBe(expected)
  })

  test('a name that the pattern lacks is an error', () => {
    expect(() => rewrite('slept $H', '$HOURS', '')).toThrow('with: $HOURS is not a name of the pattern; it captures H')
  })

  test('a run replaced by itself leaves any text as it was', () => {
    const piece = fc.constantFrom('ran', ' ', ' far', '\n', '\n\n', '**', '`', '. ', '[', '](x)', '好', '- ', ', ')
    const text = fc.array(piece, { maxLength: 30 }).map((pieces) => pieces.join(''))
    fc.assert(
      fc.property(text, (markdown) => rewrite('$$$A', '$$$A', markdown) === markdown),
      { seed: 6 },
    )
  })
})

test('any pattern is refused with a reason, or matches any text without touching its code', () => {
  const joined = (pieces, maxLength) => fc.array(fc.constantFrom(...pieces), { maxLength }).map((all) => all.join(''))
  const words = ['ran', ' ', ' ', '7.5', '.', '好', '😀', '\ud83d', '\n', '**', '[', '](x)', '<!--', '\\', '- ', '|']
  const patterns = joined([...words, '$A', '$A ', '$$$B ', '$$$', '$_', '$', '$a', '\\$'], 4)
  let [refused, matched] = [0, 0]
  const holds = (source, prose) => {
    const { error } = PatternText.safeParse(source)
    if (error) {
      refused += 1
      expect(() => parsePattern(source)).toThrow(`pattern: ${error.issues[0].message}`)
      return
    }
    const code = '```\nran 7.5 好\n```\n'
    const found = captures(source, code + prose).length
    matched += found
    const rewritten = rewrite(source, 'x', code + prose)
    expect(rewritten.startsWith(code)).toBe(true)
    if (found === 0) expect(rewritten).toBe(code + prose)
  }
  fc.assert(fc.property(patterns, joined(words, 30), holds), { seed: 6, numRuns: 1000 })
  expect(Math.min(refused, matched)).toBeGreaterThan(50)
})
