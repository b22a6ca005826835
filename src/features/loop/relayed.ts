/** Feedback that an agent passed on from a chat. Its id says so, and so does every record that cites it. */

export const RELAYED = 'RELAYED'

export const isRelayedId = (id: string | null | undefined): boolean => id?.startsWith(`${RELAYED}-`) ?? false
