/** Where a passage stays after it has been erased from the folder, and what the person can do about each. */
import { openGit } from '../../adapters/git/git.ts'
import { commitsHolding } from '../../adapters/git/history.ts'
import { gitDirectory } from '../../adapters/git/repository.ts'
import { eraserOf } from '../../features/forget/eraser.ts'
import type { Erasure } from '../../features/forget/log.ts'
import { decisionLog } from '../../features/loop/decisions.ts'
import { feedbackLog } from '../../features/loop/feedback.ts'
import { notificationLog } from '../../features/loop/notifications.ts'
import { questionLog } from '../../features/loop/questions.ts'
import { notionLog } from '../../features/notion/log.ts'
import type { Journal, Log } from '../../journal/journal.ts'
import { evictedFile } from '../../store/note-files.ts'
import type { Context } from '../context.ts'
import { filesBelow, type Hit } from './erase.ts'
import { eraseIn } from './files.ts'

export interface Remains {
  where: 'git' | 'mail' | 'notion' | 'notes' | 'files'
  /** Commits, message ids, days or paths. */
  items: string[]
  steps: string[]
}

const AFRESH = [
  'On this machine, and then on each other one: etrace checkpoint --sync',
  'On this machine once more: etrace checkpoint --sync',
  'Delete the remote repository, and make an empty one at the same address',
  'On this machine, in the journal folder: rm -rf .git && etrace checkpoint --sync',
  'On each other machine, in the journal folder, with git_remote set in trace.local.toml: rm -rf .git && etrace checkpoint --rejoin',
]
const AFRESH_ALONE = ['In the journal folder: rm -rf .git && etrace checkpoint']

export async function inGit(context: Context, text: string, erasure: Erasure): Promise<Remains[]> {
  const { data_dir, git_remote, sidecar } = context.settings
  const git = openGit(data_dir, context.env)
  if (!(await gitDirectory(git))) return []
  // Git narrows the search by one word. A plain one is spelt alike in every file and locale.
  const longest = (words: string[] | null) => words?.toSorted((a, b) => b.length - a.length)[0]
  const word = longest(text.match(/[a-z\d]{3,}/gi)) ?? longest(text.match(/\p{L}{1,4}/gu)) ?? '.'
  const [eraser, folder] = [eraserOf([erasure]), context.read(({ dayOfPath }) => ({ dayOfPath }))]
  const commits = await commitsHolding(git, word, (path, lines) => {
    const bytes = Buffer.from(lines)
    return !eraseIn(folder, path, bytes, eraser).equals(bytes)
  })
  const hasRemote = git_remote !== undefined || (await git.text(['remote'])) !== ''
  const caution = sidecar ? ['These steps also drop the history of every other file in this repository'] : []
  const address =
    hasRemote && !git_remote ? ['Set git_remote in trace.local.toml to the address that "git remote -v" shows'] : []
  const steps = [...caution, ...address, ...(hasRemote ? AFRESH : AFRESH_ALONE)]
  return commits.length > 0 ? [{ where: 'git', items: commits, steps }] : []
}

/** To be asked before the erasure, while the records still hold the words. */
export function outsideGit(folder: Journal, erasure: Erasure, hits: Hit[]): Remains[] {
  const eraser = eraserOf([erasure])
  const holds = (record: object) => eraser.mayHold(JSON.stringify(record))
  const mailed = [questionLog, decisionLog, feedbackLog].flatMap((log: Log) => [...folder.scan(log)].filter(holds))
  const ids = new Set(mailed.map(({ id }) => id))
  const sent = [...folder.scan(notificationLog)].filter(
    (mail) =>
      mail.channel === 'email' &&
      mail.status !== 'failed' &&
      (holds(mail) || [...(mail.question_ids ?? []), ...(mail.decision_ids ?? [])].some((id) => ids.has(id))),
  )
  const replies = mailed.filter((record) => 'source' in record && record.source === 'email')
  const days = [...new Set(hits.flatMap((hit) => hit.days))].sort()
  const pushed = days.filter((day) => folder.records(notionLog, day).some(({ page_id }) => page_id))
  const evicted = filesBelow(folder, '').flatMap((path) => evictedFile(path) ?? [])
  const remains: Remains[] = [
    {
      where: 'mail',
      items: [...new Set([...sent.map(({ message_id, id }) => message_id ?? id), ...replies.map(({ id }) => id)])],
      steps: ['Delete those mails, and your replies to them, in both mailboxes'],
    },
    {
      where: 'notion',
      items: pushed,
      steps: [...pushed.map((day) => `etrace notion push ${day}`), "Notion's page history keeps earlier versions"],
    },
    { where: 'notes', items: erasure.spared ?? [], steps: ['Run it without --date to erase it on those days too'] },
    {
      where: 'files',
      items: [...hits.flatMap(({ path, erased }) => (erased ? [] : path)), ...evicted],
      steps: [
        'Edit them yourself: etrace changes no settings, and cannot read a note that iCloud has taken off the disk',
      ],
    },
  ]
  return remains.filter(({ items }) => items.length > 0)
}
