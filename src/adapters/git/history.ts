/** Searching a repository's history. */
import type { Git } from './git.ts'

/**
 * The commits, newest first, in which some file passes `holds`. Only the changes that touch `word` are read, each with
 * the lines around it, and a commit holds what its first parent held unless it changes that.
 */
export async function commitsHolding(
  git: Git,
  word: string,
  holds: (path: string, text: string) => boolean,
): Promise<string[]> {
  const every = ['--all', '--reflog']
  const patches = ['--format=%x00%H', '-p', '-U20', '--diff-merges=first-parent', '--no-renames', '--no-prefix']
  const plain = ['--no-ext-diff', '--no-textconv', '--no-color', '--no-show-signature', '--root']
  const [log, graph] = await Promise.all([
    git.run(['log', ...every, ...patches, ...plain, '-i', `-G${word}`]),
    git.text(['rev-list', ...every, '--parents', '--topo-order', '--reverse']),
  ])
  const changes = new Map(
    log.out.split('\0').map((entry) => [entry.split('\n', 1)[0], entry.split(/^diff --git /m).slice(1)]),
  )
  const held = new Map<string, Set<string>>()
  for (const [commit = '', parent = ''] of graph.split('\n').map((line) => line.split(' '))) {
    const paths = new Set(held.get(parent))
    for (const patch of changes.get(commit) ?? []) {
      const path = /^(?:\+\+\+|---) "?(?!\/dev\/null)([^\t\n"]*)/m.exec(patch)?.[1] ?? ''
      const lines = patch.slice(patch.indexOf('\n@@')).split('\n')
      const side = (sign: string) =>
        lines.flatMap((line) => ([sign, ' '].includes(line[0] ?? '') ? line.slice(1) : [])).join('\n')
      if (holds(path, side('+'))) paths.add(path)
      else if (holds(path, side('-'))) paths.delete(path)
    }
    held.set(commit, paths)
  }
  return [...held].flatMap(([commit, paths]) => (paths.size > 0 ? commit : [])).reverse()
}
