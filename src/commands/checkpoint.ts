import * as z from 'zod'
import { Text } from '../core/fields.ts'
import { counted } from '../core/wording.ts'
import type { CheckpointResult } from '../services/sync/run.ts'
import { action } from './declaration.ts'

const FILES_SHOWN = 8

export default action({
  summary: 'Commit the folder to git, and push or sync it',
  access: 'shell',
  audience: 'owner',
  input: z.strictObject({
    message: Text.optional().describe('The commit message; the date and time by default'),
    sync: z.boolean().optional().describe('Also fetch, merge and push; git_sync sets the default'),
    jobs_here: z.boolean().optional().describe('Sync, and make this the machine that runs the scheduled jobs'),
    rejoin: z.boolean().optional().describe('Sync with a remote whose history was rewritten or began elsewhere'),
  }),
  positionals: ['message'],
  freeText: 'message',
  aliases: { m: 'message' },
  examples: ['checkpoint', 'checkpoint "before the import"'],
  writes: true,
  // The tool list reads every declaration, and needs no git.
  run: async (context, input) => (await import('../services/sync/run.ts')).checkpoint(context, input),
  failure: ({ push_error, synced, left_out_error }) =>
    left_out_error
      ? `the checkpoint is incomplete: ${left_out_error}`
      : push_error && `the checkpoint is saved here, but not ${synced === false ? 'synced' : 'pushed'}: ${push_error}`,
  view(result: CheckpointResult & { dry_run?: boolean }, ui) {
    const { committed, commit, initialized, pushed, push_error, synced, received = [], machine } = result
    if (result.dry_run) return ui.text(committed ? 'There are changes to commit.' : 'Nothing new to commit.')
    const hash = ui.accent(commit?.slice(0, 10) ?? '')
    const more = received.length - FILES_SHOWN
    return [
      ui.done(committed ? `Checkpoint ${hash}` : `Nothing new to commit ${hash}`),
      initialized && ui.remark('This folder is now a git repository.'),
      received.length > 0 && ui.done(`Received ${counted(received.length, 'file')}`),
      received.slice(0, FILES_SHOWN).map(ui.remark),
      more > 0 && ui.remark(`and ${more} more`),
      pushed && ui.done('Pushed'),
      synced && ui.done(`In sync ${ui.dim(`· this machine is ${machine}`)}`),
      result.left_out && ui.failed(`${counted(result.left_out.length, 'file')} left out`),
      push_error && ui.failed(synced === false ? 'Not synced' : 'Not pushed'),
    ]
  },
})
