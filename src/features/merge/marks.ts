/** The marks that a merge leaves in a file: ours, and git's. */

export const TWO_VERSIONS_PREFIX = '<!-- hint: two versions'

/** They are hints, so that no reader takes them for the person's words. */
export const TWO_VERSIONS = {
  below: `${TWO_VERSIONS_PREFIX} of a line follow, from two machines. Keep what you want, and delete this remark. -->`,
  above: `${TWO_VERSIONS_PREFIX} of a line are above, from two machines. Keep what you want, and delete this remark. -->`,
}

export const GIT_MARKER = '<<<<<<< '

export const isGitMarker = (line: string): boolean => /^(?:([<>|])\1{6}(?: |\r?$)|={7}\r?$)/.test(line)

/**
 * The two texts that git's conflict markers interleave; undefined if there is no whole conflict. What lies outside the
 * markers is in both.
 */
export function splitGitConflicts(text: string): { ours: string; theirs: string } | undefined {
  if (!text.includes('<<<<<<<')) return undefined
  const sides = { ours: '', theirs: '' }
  let open: { raw: string; ours: string; base: string; theirs: string; in: 'ours' | 'base' | 'theirs' } | undefined
  let found = false
  const keep = (ours: string, theirs = ours) => {
    sides.ours += ours
    sides.theirs += theirs
  }
  for (const line of text.split(/(?<=\n)/)) {
    const marker = isGitMarker(line.replace(/\n$/, '')) ? line[0] : undefined
    if (marker === '<') {
      keep(open?.raw ?? '')
      open = { raw: '', ours: '', base: '', theirs: '', in: 'ours' }
    } else if (!open) keep(line)
    else if (marker === '|' && open.in === 'ours') open.in = 'base'
    else if (marker === '=' && open.in !== 'theirs') open.in = 'theirs'
    else if (marker === '>' && open.in === 'theirs') {
      keep(open.ours, open.theirs)
      open = undefined
      found = true
    } else open[open.in] += line
    if (open) open.raw += line
  }
  keep(open?.raw ?? '')
  return found ? sides : undefined
}
