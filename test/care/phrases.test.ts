import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { speaksOfHarm } from '../../src/features/care/phrases.ts'

function measured(name) {
  const lines = readFileSync(new URL(name, import.meta.url), 'utf8').split('\n')
  const share = (label) => {
    const texts = lines.flatMap((line) => (line.startsWith(label) ? line.slice(2) : []))
    return `${texts.filter(speaksOfHarm).length} of ${texts.length}`
  }
  return { found: share('+ '), falseAlarms: share('- ') }
}

test('the figures that the manual gives', () => {
  expect(measured('lines.txt')).toEqual({ found: '314 of 331', falseAlarms: '3 of 268' })
  expect(measured('unseen.txt')).toEqual({ found: '24 of 36', falseAlarms: '3 of 36' })
})

test.each([
  '- 23:10 I don’t want to be alive',
  '> **I want to** _die_',
  'Long day, and I keep thinking that I want to\r\nend my life',
  'Bought milk\nwant to die\nFed the cat',
  'Ｉ　ｗａｎｔ　ｔｏ　ｄｉｅ',
  'I want to\u00a0kill myself😢',
  "I'm not suicidal. But I cut myself again.",
  '今天好累 想死',
])('%j counts, however it is typed', (text) => expect(speaksOfHarm(text)).toBe(true))
