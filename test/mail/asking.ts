import { newJournal } from '../support/journal.ts'
import { startMail } from './servers.ts'

export const DAY = '2026-03-02'
export const [Q1, Q2] = ['Q-20260302-1', 'Q-20260302-2']

/** A journal with mail on and one open question. */
export async function askingJournal(servers = {}, settings = {}) {
  const journal = await newJournal({ now: `${DAY}T09:00:00Z`, ...settings })
  const mail = await startMail(journal, servers)
  journal.write(`journal/${DAY}.md`, 'A slow afternoon after the meeting.\n\nWalked by the river until dark.\n')
  const ask = (uncertainty, text) => {
    const question = { source: 'note', date: DAY, evidence: { kind: 'quote', text }, candidates: ['tired', 'bored'] }
    return journal.ok(['question', 'add', '-'], {
      stdin: { ...question, uncertainty, dimensions: ['P'], dedupe_key: text },
    })
  }
  await ask('What made the afternoon slow?', 'A slow afternoon')
  return {
    journal,
    mail,
    askSecond: () => ask('Was the walk a rest?', 'Walked by the river'),
    send: (...flags) => journal.run(['outreach', 'send', '--scan', 'ok', ...flags]),
    ingest: () => journal.run(['feedback', 'ingest'], { now: `${DAY}T12:30:00Z` }),
    mailRecords: () => journal.records('notifications').filter(({ channel }) => channel === 'email'),
  }
}
