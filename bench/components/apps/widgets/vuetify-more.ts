import 'vuetify/styles'
import { createApp } from 'vue'
import { createVuetify } from 'vuetify'
import * as components from 'vuetify/components'
import * as directives from 'vuetify/directives'
import { aliases, mdi } from 'vuetify/iconsets/mdi-svg'
import { root } from '../api'

const template = `
<v-app>
  <v-main class="pa-4">
    <v-tabs><v-tab v-for="name in ['Open', 'Closed', 'All issues']" :text="name" /></v-tabs>
    <v-text-field id="find" placeholder="Filter issues…" model-value="crash" clearable />
    <v-combobox id="labels" label="Labels" :model-value="['docs', 'help wanted']" multiple chips closable-chips />
    <v-number-input id="amount" label="Amount" :model-value="2" />
    <v-radio-group label="Priority" inline><v-radio label="Low" value="1" /><v-radio label="High" value="2" /></v-radio-group>
    <v-radio-group label="Risk" inline><v-radio label="Low" value="1" /><v-radio label="High" value="2" /></v-radio-group>
    <v-list>
      <v-list-item v-for="name in ['report.pdf', 'photo.png', 'notes.txt']" :title="name" subtitle="2 MB">
        <template #append><v-btn text="Download" /></template>
      </v-list-item>
    </v-list>
    <v-expansion-panels><v-expansion-panel v-for="name in ['History', 'Watchers']" :title="name" text="None" /></v-expansion-panels>
    <v-pagination :length="6" />
    <v-date-picker model-value="2025-03-10" />
  </v-main>
</v-app>`

const vuetify = createVuetify({ components, directives, icons: { defaultSet: 'mdi', aliases, sets: { mdi } } })
createApp({ template }).use(vuetify).mount(root)
