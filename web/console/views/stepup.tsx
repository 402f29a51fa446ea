import { call, type Problem } from '../api/request'
import { ask, DialogForm } from '../ui/dialog'
import { Field } from '../ui/parts'
import { sentence } from '../ui/words'

const Code = () => (
  <Field label="Code from your authenticator">
    <input
      class="code"
      name="code"
      inputMode="numeric"
      autocomplete="one-time-code"
      pattern="\s*(\d\s*){6}"
      placeholder="000000"
      required
    />
  </Field>
)

/** stepUp asks for the code that a refused request needs, and returns the grant. */
export function stepUp(problem: Problem): Promise<string | undefined> {
  if (problem.type.endsWith('enrolment-required')) return enrol(sentence(problem.message))
  return ask<string>('Confirm that it is you', (close) => (
    <DialogForm
      verb="Confirm"
      cancel={close}
      work={async (code) => close((await call<{ grant: string }>('POST', 'step-up', code)).grant)}
    >
      <p>{sentence(problem.message)}</p>
      <Code />
    </DialogForm>
  ))
}

/** enrol sets up an authenticator, and returns the grant for its first code. */
export async function enrol(why = ''): Promise<string | undefined> {
  const offer = await call<{ secret: string; qrCode: string }>('POST', 'enrolment')
  return ask<string>('Set up an authenticator', (close) => (
    <DialogForm
      verb="Confirm"
      cancel={close}
      work={async (code) => close((await call<{ grant: string }>('PUT', 'enrolment', code)).grant)}
    >
      {why && <p>{why}</p>}
      <div class="enrolment">
        <img src={offer.qrCode} alt="The key as a QR code" />
        <div class="stack">
          <p>Scan this with an authenticator app, or type the key into it.</p>
          <code data-testid="secret">{offer.secret.replaceAll(/.{4}/g, '$& ').trim()}</code>
        </div>
      </div>
      <Code />
    </DialogForm>
  ))
}
