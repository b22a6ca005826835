/** What `init` asks in a terminal. Enter takes the offer. */
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { spellScale } from '../../journal/mood-scale.ts'
import { CONFIG_NAME } from '../../store/settings/locate.ts'
import type { Terminal } from '../../terminal/terminal.ts'
import type { Context } from '../context.ts'
import { rootOf, surveyFor, type Wanted } from './adopt.ts'
import { type LikelyMood, likelyMood } from './likely-mood.ts'

async function agrees(terminal: Terminal, question: string): Promise<boolean> {
  for (;;) {
    const answer = (await terminal.ask(`${question} [Y/n]`)).trim()
    if (/^(y(es)?|no?|)$/i.test(answer)) return !/^n/i.test(answer)
  }
}

async function askMood(terminal: Terminal, { field, numbers }: LikelyMood, given: Wanted): Promise<Wanted> {
  if (!given.mood && !(await agrees(terminal, `Is the field "${field}" in your notes your mood?`))) return { mood: '' }
  if (!numbers || given.mood_scale) return { mood: field }
  terminal.say(`It holds numbers from ${numbers.join(' to ')}.`)
  for (;;) {
    const answer = await terminal.ask('Its scale, from worst to best, such as 1-10 (Enter skips):')
    const mood_scale = spellScale(answer)
    if (mood_scale || answer.trim() === '') return { mood: field, mood_scale }
  }
}

export async function interview(terminal: Terminal, context: Context, given: Wanted & { template?: string }) {
  const inApp = given.dir === undefined && ['.obsidian', 'logseq'].some((name) => existsSync(join(context.cwd, name)))
  const dir = inApp && (await agrees(terminal, 'Use the notes in this folder?')) ? '.' : given.dir
  const root = rootOf(context, dir)
  if (existsSync(join(root, CONFIG_NAME))) return { dir }
  const survey = surveyFor(context, { ...given, dir })
  const likely = survey && likelyMood(root, survey, given.mood)
  const mood = likely && (await askMood(terminal, likely, given))
  if (given.template) return { dir, ...mood }
  const question = survey
    ? 'Keep it plain, with no rating tables to fill in?'
    : 'Start each note plain, with no form to fill in?'
  return { dir, ...mood, template: (await agrees(terminal, question)) ? ('plain' as const) : ('form' as const) }
}
