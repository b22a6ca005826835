import { quote } from 'shell-quote'
import * as z from 'zod'
import { Text } from '../core/fields.ts'
import { LANGUAGES } from '../journal/settings.ts'
import { createJournal } from '../services/init/create.ts'
import { defaultFolder } from '../store/settings/locate.ts'
import { NotePath, PresetName, Zone } from '../store/settings/schema.ts'
import { action } from './declaration.ts'

const DEMO_NOTICE = 'Everything in this folder is fictional. Delete it before you start a journal of your own there.'
const VAULT_NOTICE =
  '"etrace checkpoint" will commit everything in this folder to git, the whole vault included. List in .gitignore what it should leave out.'

export default action({
  summary: 'Start a journal: in a new folder, or among the notes of an Obsidian vault',
  access: 'shell',
  audience: 'owner',
  input: z.strictObject({
    dir: Text.optional().describe('Its folder; by default ~/existence-trace-data'),
    from: Text.optional().describe('Join the journal at this git remote, with its settings'),
    preset: PresetName.default('default').describe('The scales and starter rules: default or tiger-method'),
    language: z.enum(LANGUAGES).default('en').describe('The language of notes and prompts'),
    timezone: Zone.optional().describe("An IANA zone; by default this machine's"),
    note_path: NotePath.optional().describe("Where a day's note lives, such as Daily/{YYYY}/{YYYY-MM-DD}.md"),
    demo: z.boolean().default(false).describe('Fill it with 60 days of a fictional person'),
  }),
  examples: ['init --dir journal --timezone Europe/Berlin', 'init --dir vault --note-path "Daily/{YYYY-MM-DD}.md"'],
  writes: true,
  async run(context, input) {
    const { from } = input
    const made = from
      ? await (await import('../services/sync/join.ts')).joinJournal(context, { ...input, from })
      : {
          ...createJournal(
            context,
            input,
            input.demo ? await (await import('../services/demo/demo.ts')).demoFiller(context) : undefined,
          ),
          joined: undefined,
        }
    const notice = input.demo ? DEMO_NOTICE : input.note_path && VAULT_NOTICE
    return {
      ...made,
      demo: input.demo,
      default_folder: made.root === defaultFolder(context.env),
      ...(notice && { notice }),
    }
  },
  view: (made, ui) => [
    ui.header(made.demo ? 'A demo journal' : 'Your journal is ready', made.demo && '60 days of a fictional person'),
    ui.fields([
      ['Folder', ui.path(made.root)],
      ['Joined', made.joined?.from],
      ['Machine', made.joined?.machine],
      ['Today', 'note' in made && ui.path(made.note)],
      ['Zone', 'timezone' in made && made.timezone],
      ['Preset', 'preset' in made && `${made.preset}, rules version ${made.rules_version}`],
    ]),
    made.notice && ['', ui.warning(made.notice)],
    ui.section('Next'),
    !made.default_folder &&
      ui.command(`export ETRACE_CONFIG=${quote([made.config])}`, 'Use this journal from any folder'),
    !made.demo && ui.command('etrace note add "A first line"', 'Write'),
    made.joined && ui.command('etrace checkpoint --sync', 'Exchange changes with the other machines'),
    ui.command('etrace note show', 'Read the day'),
    made.demo ? ui.command('etrace review --month', 'Look back') : ui.command('etrace pad log', 'Record your mood'),
  ],
})
