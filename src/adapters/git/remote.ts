/** The calls that wait on a remote. None is ever forced. */
import { EtraceError } from '../../core/errors.ts'
import type { Git } from './git.ts'

export const REMOTE = 'etrace'

export function requireAddress(field: string, address: string): void {
  if (address.startsWith('-'))
    throw new EtraceError('invalid_input', `${field}: a remote's address cannot start with "-"`)
}

/** Adds the remote `etrace`, or points it at a new address. */
export async function pointRemote(git: Git, address: string, current: string | undefined): Promise<void> {
  requireAddress('git_remote', address)
  if (current === address) return
  if (current !== undefined) await git.run(['remote', 'remove', REMOTE])
  await git.run(['remote', 'add', REMOTE, address])
}

/** The tip of each of the remote's branches, as it was last fetched. */
export async function knownBranches(git: Git, remote: string): Promise<Map<string, string>> {
  const listed = await git.text([
    'for-each-ref',
    '--format=%(refname:lstrip=3) %(objectname)',
    `refs/remotes/${remote}/`,
  ])
  const pairs = listed.split('\n').map((line) => line.split(' ') as [string, string])
  return new Map(pairs.filter(([name]) => name !== '' && name !== 'HEAD'))
}

export async function fetchBranches(git: Git, remote: string): Promise<Map<string, string>> {
  const options = ['--progress', '--prune', '--no-tags', '--no-recurse-submodules', '--no-auto-gc']
  await git.run(['fetch', ...options, remote, `+refs/heads/*:refs/remotes/${remote}/*`], { network: true })
  return knownBranches(git, remote)
}

/** The branch that a clone would check out; empty if the remote names none. */
export async function defaultBranch(git: Git, remote: string): Promise<string> {
  const listed = await git.text(['ls-remote', '--symref', remote, 'HEAD'], { network: true })
  return /^ref: refs\/heads\/(\S+)/.exec(listed)?.[1] ?? ''
}

export async function push(git: Git, remote: string, commit: string, branch: string): Promise<void> {
  const options = ['--progress', '--no-follow-tags', '--no-signed', '--no-recurse-submodules']
  await git.run(['push', ...options, remote, `${commit}:refs/heads/${branch}`], { network: true })
}
