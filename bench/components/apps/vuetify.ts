import 'vuetify/styles'
import { createApp, reactive } from 'vue'
import { createVuetify } from 'vuetify'
import * as components from 'vuetify/components'
import * as directives from 'vuetify/directives'
import { aliases, mdi } from 'vuetify/iconsets/mdi-svg'
import { defaultMethod, isEmail, methods, offersText, requestReset, root } from './api'

const template = `
<v-app>
  <v-main>
    <v-card class="mx-auto mt-16 pa-6" max-width="420" title="Sign in">
      <v-form @submit.prevent>
        <v-text-field label="Email" type="email" />
        <v-text-field label="Password" type="password" />
        <v-btn type="submit" color="primary" block>Sign in</v-btn>
      </v-form>
      <v-dialog v-model="state.open" max-width="480">
        <template #activator="{ props }">
          <v-btn v-bind="props" class="mt-2" variant="text" block>Forgot password?</v-btn>
        </template>
        <v-form v-model="state.valid" @submit.prevent="submit">
          <v-card title="Reset password">
            <v-card-text>
              <v-text-field v-model="state.email" :rules="rules" label="E-mail" clearable />
              <v-select v-if="offersText" v-model="state.method" :items="methods" item-title="label" label="Send by" />
            </v-card-text>
            <v-card-actions>
              <v-btn text="Close" @click="state.open = false" />
              <v-btn text="Send link" type="submit" color="primary" :disabled="!state.valid" :loading="state.loading" />
            </v-card-actions>
          </v-card>
        </v-form>
      </v-dialog>
    </v-card>
    <v-snackbar v-model="state.answered" :text="state.message" />
  </v-main>
</v-app>`

function setup() {
  const state = reactive({
    open: false,
    valid: false,
    loading: false,
    answered: false,
    email: '',
    method: defaultMethod,
    message: '',
  })
  const rules = [(value: string) => isEmail(value) || 'E-mail must be valid.']

  async function submit() {
    if (!state.valid) return
    state.loading = true
    const { message } = await requestReset(state.email, state.method)
    Object.assign(state, { message, loading: false, open: false, answered: true })
  }

  return { state, rules, methods, offersText, submit }
}

const vuetify = createVuetify({ components, directives, icons: { defaultSet: 'mdi', aliases, sets: { mdi } } })
createApp({ template, setup }).use(vuetify).mount(root)
