import { expect, onTestFinished, test } from 'vitest'
import { startMail } from '../mail/servers.ts'
import { startNotion, textOf } from '../notion/server.ts'
import { adopted } from './support.ts'

const NOTE = 'Daily/2026-03-15.md'
const WORDS = 'Walked to the mill.\n\nA quarrel with Sam about the rent.\n'
const date = '2026-03-15'

async function rememberingVault() {
  const vault = await adopted({ [NOTE]: WORDS }, ['--timezone', 'UTC'])
  const memory = { kind: 'person', text: 'Sam is a difficult landlord', evidence: { date, quote: 'quarrel with Sam' } }
  await vault.ok(['memory', 'add', '-'], { stdin: memory })
  await vault.ok(['feedback', 'relay', 'Stop saying journey'])
  await vault.ok(['note', 'write', date, 'headline', '-'], { stdin: 'A walk to the mill' })
  return vault
}
const makePrivate = (vault) => vault.write(NOTE, WORDS.replace('rent.', 'rent. #private'))

test('Notion gets the note with its sidecar, and loses a memory whose quote is made private', async () => {
  const vault = await rememberingVault()
  const notion = await startNotion(vault)
  onTestFinished(notion.close)
  const pushed = async () => {
    await vault.ok(['notion', 'push'])
    return JSON.stringify(notion.pages().map(textOf))
  }
  await vault.ok(['outreach', 'send', '--scan', 'ok'])
  expect(await pushed()).toMatch(/Walked to the mill.*A walk to the mill.*landlord/)
  expect(vault.read(NOTE)).toBe(WORDS)
  makePrivate(vault)
  expect(await pushed()).not.toMatch(/Sam|landlord/)
})

test.each([
  [false, true],
  [true, false],
])('with its quote private: %s, a memory is in the mail: %s', async (isPrivate, isMailed) => {
  const vault = await rememberingVault()
  const mail = await startMail(vault, {})
  const question = { source: 'note', date, evidence: { kind: 'quote', text: 'Walked to the mill' } }
  await vault.ok(['question', 'add', '-'], {
    stdin: { ...question, candidates: ['rest', 'duty'], uncertainty: 'A rest?', dimensions: ['P'], dedupe_key: 'mill' },
  })
  if (isPrivate) makePrivate(vault)
  await vault.ok(['outreach', 'send', '--scan', 'ok'])
  expect(mail.sent).toHaveLength(1)
  expect(JSON.stringify(mail.sent).includes('landlord')).toBe(isMailed)
})
