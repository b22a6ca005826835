import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { entriesIn, questionIdIn } from '../../src/features/loop/entries.ts'
import { decisionsNamedIn, reactionIn } from '../../src/features/loop/reactions.ts'
import { breaches } from '../../src/features/rules/checks.ts'
import { countSentences, wordsOf } from '../../src/features/rules/measure.ts'

const textOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 40 }).map((parts) => parts.join(''))

describe('feedback entries', () => {
  test.each([
    ['Keep it short.', '4cb81e5f01a9'],
    ['[Q-20260302-1] calm\r\nsecond line  \r\n', '6339cc7c3ca7'],
    ['  晚上那段算平静', '67556f0f27c7'],
    ['a\u2028b\fc', 'ea7fb08b7a2d'],
    ['d\n\ufeff\ne', '6feac1534a33'],
    ['a\n<!-- hint: x -->\nb', '7e18f737311b'],
  ])('%j has the id that the Python etrace gave it', (body, hash) => {
    expect(entriesIn('2026-03-02', body).map(({ id }) => id)).toEqual([`2026-03-02:feedback:${hash}`])
  })

  test('a line of Python white space parts two entries, and an unclosed hint is text', () => {
    expect(entriesIn('2026-03-02', 'a\n\x1f\u00a0\nb <!-- hint: c').map(({ text }) => text)).toEqual([
      'a',
      'b <!-- hint: c',
    ])
  })

  test.each(['[Q-1] x', '  [q-1]x', '- [Q-1] x', '【Q-1】是', '\\[Q-1\\] x'])('%j answers Q-1', (text) => {
    expect(questionIdIn(text)).toBe('Q-1')
  })

  test('a tag further in answers nothing', () => expect(questionIdIn('see [Q-1]')).toBeNull())

  test('no word is lost or reordered, whatever the text', () => {
    const body = textOf('a', '字', '🌱', ' ', '\n', '\r', '\r\n', '\u2028', '\f', '-->', '<!--', '[Q-', ']', '# ')
    fc.assert(
      fc.property(body, (text) => {
        const kept = entriesIn('2026-03-02', text).map((entry) => entry.text)
        expect(kept.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''))
      }),
      { seed: 3, numRuns: 500 },
    )
  })
})

describe('counting', () => {
  test.each([
    ['', 0],
    ['No stop at all', 1],
    ['one. two! three?', 3],
    ['Dr. Lee came at 3.30 p.m. and stayed, e.g. for tea. It cost $4.50.', 2],
    ['It ended at 5 p.m. Then rain.', 2],
    ['"Really?" she asked. "Yes." Then silence...', 3],
    ['Well... maybe not. See example.com/a.b for more.', 2],
    ['Met J. at noon, then J. R. Smith. So much for plan B. Home.', 3],
    ['A line that\nwas wrapped.', 1],
    ['## Title\nText here\n\n1. first\n2. second\n- third', 5],
    ['今天开会。很累！还好吗？', 3],
    ['他说：“走吧。”我们就走了。', 2],
    ['想了很久……还是去了。真的？！', 2],
    ['今天很累.明天再说', 2],
    ['睡了7.5小时，还行；没做梦', 1],
  ])('%j has %i sentences', (text, count) => expect(countSentences(text)).toBe(count))

  test.each([
    ["Don't re-read it — 3.5 times, twice—ever.", 7],
    ['- one\n2. two **three**', 3],
    ['今天很累，想睡。', 6],
    ['用iPhone写了2页', 6],
  ])('%j has %i words', (text, count) => expect(wordsOf(text)).toHaveLength(count))

  test('two paragraphs count as their sum, whatever they hold', () => {
    const passage = textOf('a', 'B', '字', '。', '.', '!', '…', ' ', '\n', '"', '- ', 'Dr', '🌱', '|', '1')
    fc.assert(
      fc.property(passage, passage, (a, b) => {
        expect(countSentences(`${a}\n\n${b}`)).toBe(countSentences(a) + countSentences(b))
        expect(wordsOf(`${a}\n\n${b}`).length).toBe(wordsOf(a).length + wordsOf(b).length)
      }),
      { seed: 3, numRuns: 500 },
    )
  })

  test.each([
    ['the user', 'Then The\n**User** left', true],
    ['AI', 'she said so', false],
    ['用户', '这位用户很累', true],
    ["don't", 'I don’t', true],
    ['a.*', 'abc', false],
  ])('the phrase %j in %j: %s', (phrase, text, found) => {
    expect(breaches({ block: 'xp', must_not_contain: [phrase] }, text)).toHaveLength(found ? 1 : 0)
  })
})

describe('reactions', () => {
  test.each([
    ['objected', "I do not agree/not ok/I don't agree/I disagree/我不认可/不是很赞同/这个不太对/这个不行/我不同意/No."],
    ['replied', 'Yes but no/同意，不过第二条要改/同意，不用改了/what does this mean/我再想想/is this ok?'],
    ['approved', '我同意/同意/我赞成/没问题/OK/sounds good/approve/agree/no problem/不错'],
  ])('%s', (verdict, texts) => {
    for (const text of texts.split('/')) expect([text, reactionIn(`D-20260302-1 ${text}`)]).toEqual([text, verdict])
  })

  test('an id is found beside Chinese and with a machine suffix, but not inside another id', () => {
    expect(decisionsNamedIn('我同意D-20260302-1和d-20260302-12-kqzw，PAD-20260302-1')).toEqual([
      'D-20260302-1',
      'D-20260302-12-kqzw',
    ])
  })
})
