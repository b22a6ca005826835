import * as z from 'zod'
import { type Account, readAccount } from '../../adapters/mail/account.ts'
import { explainFault } from '../../adapters/mail/faults.ts'
import { readInboxState } from '../../services/outreach/inbox-state.ts'
import { action } from '../declaration.ts'

const ATTEMPTS = {
  async smtp(account: Account) {
    const { openSmtp } = await import('../../adapters/mail/smtp.ts')
    ;(await openSmtp(account)).close()
  },
  async imap(account: Account) {
    const { openFolder, withImap } = await import('../../adapters/mail/imap.ts')
    await withImap(account, async (client) => {
      await openFolder(client, account, 'inbox')
      if (account.save_to_sent) await openFolder(client, account, 'sent_folder')
    })
  },
}

async function attempt(side: 'smtp' | 'imap', account: Account) {
  const problem = await ATTEMPTS[side](account).then(
    () => null,
    (error) => explainFault(side, account, error),
  )
  return { ok: problem === null, host: account[`${side}_host`], port: account[`${side}_port`], problem }
}

export default action({
  summary: 'Test the mail connections, sending nothing',
  access: 'shell',
  input: z.strictObject({}),
  writes: false,
  diagnostic: true,
  examples: ['outreach check'],
  async run(context) {
    const enabled = context.settings.outreach === 'note+email'
    if (!enabled && !context.settings.credentials.email)
      return { ok: true, enabled, smtp: null, imap: null, problems: [], skipped: [] }
    const account = readAccount(context.settings)
    const [smtp, imap] = await Promise.all([attempt('smtp', account), attempt('imap', account)])
    const problems = [smtp.problem ?? [], imap.problem ?? []].flat()
    return {
      ok: problems.length === 0,
      enabled,
      smtp,
      imap,
      problems,
      skipped: readInboxState(context, account)?.skipped ?? [],
    }
  },
  failure: ({ problems }) => (problems.length > 0 ? `${problems.length} of 2 mail connections failed` : undefined),
  view: ({ enabled, smtp, imap, skipped }, ui) => [
    ui.header('Mail', enabled ? 'on' : 'off'),
    smtp && (smtp.problem ? ui.failed(smtp.problem) : ui.done(`Sending: logged in to ${smtp.host}:${smtp.port}`)),
    imap &&
      (imap.problem ? ui.failed(imap.problem) : ui.done(`Replies: opened the inbox on ${imap.host}:${imap.port}`)),
    skipped.length > 0 && [
      ui.section('Replies that were skipped lately'),
      skipped.map(({ from, date, cause }) =>
        ui.bullet(`${date?.slice(0, 10) ?? 'No date'}, from ${from ?? 'no address'}: ${cause}`),
      ),
    ],
    !enabled && [
      ui.remark('Questions go to the note only. Mail needs outreach = "note+email" in trace.toml.'),
      ui.command('etrace docs read schedules mail'),
    ],
  ],
})
