/** The second files that iCloud, Dropbox, Syncthing and OneDrive leave when two machines changed the same one. */
const COPY =
  /^(.+?)( \d+| ?\(\d+\)| \([^/]*conflict[^/]*\)|[._-](?:sync-)?conflict[^/]*|(?: -)? copy(?: \d+)?|-(?:DESKTOP|LAPTOP)-\w+)(\.\w+)$/i

/** The path of the file that this one would be a conflict copy of. */
export function originalOf(path: string): string | undefined {
  const match = COPY.exec(path)
  return match ? `${match[1]}${match[3]}` : undefined
}
