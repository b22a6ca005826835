export interface Attachment {
  name: string
  type: string
  content: Buffer
}

/** A received mail, decoded. */
export interface IncomingMail {
  messageId: string | undefined
  subject: string
  /** In-Reply-To, then References, newest first. */
  references: string[]
  /** Addresses are in lower case. */
  from: string[]
  /** To and Cc. */
  recipients: string[]
  date: number | undefined
  /** Made by a program: an out-of-office note or a bounce. */
  automatic: boolean
  /** Carries the header that only our own mail has. */
  ours: boolean
  text: string
  attachments: Attachment[]
}
