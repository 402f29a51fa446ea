export type Method = 'sms' | 'email'

/** The server says whether this site can also send a text message. If it can, that is preselected. */
export const offersText = document.body.dataset.offersText === 'true'
export const defaultMethod: Method = offersText ? 'sms' : 'email'
export const methods = [
  { value: 'sms', label: 'Text message' },
  { value: 'email', label: 'Email' },
]

export const root = document.getElementById('root') as HTMLElement

export const isEmail = (text: string) => /^\S+@\S+\.\S+$/.test(text)

export interface Answer {
  ok: boolean
  message: string
}

export async function requestReset(email: string, method: Method): Promise<Answer> {
  const response = await fetch('/api/reset', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ email, method }),
  }).catch(() => undefined)
  if (!response?.ok) return { ok: false, message: 'Something went wrong. Please try again.' }
  const inbox = method === 'sms' ? 'phone' : 'email'
  return { ok: true, message: `We sent you a link to reset your password. Check your ${inbox}.` }
}
