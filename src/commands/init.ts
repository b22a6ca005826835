import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { quote } from 'shell-quote'
import * as z from 'zod'
import { Text } from '../core/fields.ts'
import type { Env } from '../core/io.ts'
import { LANGUAGES, NOTE_TEMPLATES } from '../journal/settings.ts'
import { startJournal } from '../services/init/start.ts'
import { makeDirectory, replaceFile } from '../store/disk.ts'
import { CONFIG_NAME, chosenFolder, defaultFolder, defaultPointer } from '../store/settings/locate.ts'
import { MoodScale, NotePath, PresetName, Zone } from '../store/settings/schema.ts'
import { reviewView } from '../views/review.ts'
import { action } from './declaration.ts'

const DEMO_NOTICE = 'Everything in this folder is fictional. Delete it before you start a journal of your own there.'

const hasDefault = (env: Env): boolean => existsSync(join(chosenFolder(env) ?? defaultFolder(env), CONFIG_NAME))

const isDefault = (root: string, env: Env): boolean => root === (chosenFolder(env) ?? defaultFolder(env))

/** Makes a journal the one that etrace finds from any folder. */
function makeDefault(root: string, env: Env): void {
  if (isDefault(root, env)) return
  makeDirectory(dirname(defaultPointer(env)))
  replaceFile(defaultPointer(env), `${root}\n`)
}

export default action({
  summary: 'Start a journal, or take a folder of daily notes as it is',
  access: 'shell',
  audience: 'owner',
  input: z.strictObject({
    dir: Text.optional().describe('Its folder; by default ~/existence-trace-data'),
    from: Text.optional().describe('Join the journal at this git remote, with its settings'),
    preset: PresetName.default('default').describe('The scales and starter rules: default or tiger-method'),
    language: z.enum(LANGUAGES).default('en').describe('The language of notes and prompts'),
    timezone: Zone.optional().describe("An IANA zone; by default this machine's"),
    note_path: NotePath.optional().describe("Where a day's note lives, such as Daily/{YYYY}/{YYYY-MM-DD}.md"),
    template: z.enum(NOTE_TEMPLATES).optional().describe('A new note is plain, or a form with tables (the default)'),
    mood: z.string().trim().optional().describe('The field of your notes that holds your mood, such as wellbeing.mood'),
    mood_scale: MoodScale.optional().describe('Its lowest and highest number, such as 0-9'),
    default: z.boolean().optional().describe('Use this journal from any folder'),
    review: z.boolean().optional().describe('Look back on the notes that were found, as a terminal does'),
    demo: z.boolean().default(false).describe('Fill it with 60 days of a fictional person'),
  }),
  positionals: ['dir'],
  examples: [
    'init --dir journal --timezone Europe/Berlin',
    'init vault --mood mood --mood-scale 1-10',
    'init --dir vault --note-path "Daily/{YYYY-MM-DD}.md"',
  ],
  writes: true,
  async ask(input, terminal, context) {
    if (!terminal.interactive || input.demo) return {}
    const { interview } = await import('../services/init/interview.ts')
    const answers = input.from ? {} : await interview(terminal, context, input)
    return {
      ...answers,
      default: input.default ?? (!hasDefault(context.env) || undefined),
      review: input.review ?? true,
    }
  },
  async run(context, input) {
    const { from } = input
    const made = from
      ? {
          ...(await (await import('../services/sync/join.ts')).joinJournal(context, { ...input, from })),
          adopted: undefined,
          review: undefined,
        }
      : { ...(await startJournal(context, input)), joined: undefined }
    if (input.default && !context.dryRun) makeDefault(made.root, context.env)
    return {
      ...made,
      demo: input.demo,
      default_folder: input.default || isDefault(made.root, context.env),
      ...(input.demo && { notice: DEMO_NOTICE }),
    }
  },
  view: ({ adopted, ...made }, ui) => [
    made.review && [reviewView({ ...made.review, html: null }, ui), ''],
    ui.header(made.demo ? 'A demo journal' : 'Your journal is ready', made.demo && '60 days of a fictional person'),
    ui.fields([
      ['Folder', ui.path(made.root)],
      ['Joined', made.joined?.from],
      ['Machine', made.joined?.machine],
      ['Found', adopted?.from && `${adopted.notes} notes, ${adopted.from} to ${adopted.to}`],
      ['Notes at', adopted?.note_path],
      ['Mood', 'mood_field' in made && made.mood_field && `the field "${made.mood_field}"`],
      ['Today', 'note' in made && !adopted && ui.path(made.note)],
      ['Zone', 'timezone' in made && made.timezone],
      ['Preset', 'preset' in made && `${made.preset}, rules version ${made.rules_version}`],
    ]),
    adopted && ui.remark('None of your files was changed. What an agent writes goes into etrace/.'),
    made.notice && ['', ui.warning(made.notice)],
    ui.section('Next'),
    !made.default_folder &&
      ui.command(`etrace init ${quote([made.root])} --default`, 'Use this journal from any folder'),
    !made.demo && ui.command('etrace "A first line"', 'Write'),
    made.joined && ui.command('etrace checkpoint --sync', 'Exchange changes with the other machines'),
    ui.command('etrace today', 'Read the day'),
    made.demo ? ui.command('etrace stats', 'Look back') : ui.command('etrace mood', 'Record your mood'),
    ui.command('etrace docs read first-week', 'Learn the rest'),
  ],
})
