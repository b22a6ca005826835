import type { Section } from '../declaration.ts'

export const agents: Section = {
  title: 'For agents',
  topics: {},
  commands: {},
}
