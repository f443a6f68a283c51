// A text box with a list of choices from the server: WAI-ARIA's editable combobox.
// As a field it keeps its text. Otherwise a choice is handed over, and the box is emptied.
export default {
  template: `
    <div class="combo">
      <label :for="name" :class="{ unseen: !field }">{{ label }}</label>
      <div class="combo-control">
        <component
          :is="long ? 'textarea' : 'input'" ref="input" :id="name" :value="text" rows="1"
          :placeholder="placeholder" role="combobox" autocomplete="off" :spellcheck="false"
          aria-autocomplete="list" :aria-expanded="listed" :aria-controls="name + '-list'"
          :aria-activedescendant="listed && active >= 0 ? name + '-' + active : null"
          @input="write($event.target.value)" @click="open || write(text)" @keydown="pressed"
          @blur="leave" />
        <div v-show="listed" class="combo-menu" @mousedown.prevent>
          <p v-if="note" class="combo-note" role="status">{{ note }}</p>
          <ul :id="name + '-list'" role="listbox" aria-label="Choices" tabindex="-1">
            <li v-for="(choice, at) in choices" :id="name + '-' + at" role="option"
                :aria-selected="at === active" @click="choose(choice)">
              <span class="combo-choice">
                <span v-if="choice.lead" class="muted">{{ choice.lead + " " }}</span>{{ choice.label }}
              </span>
              <span class="muted small">{{ choice.hint }}</span>
            </li>
          </ul>
        </div>
      </div>
    </div>`,
  props: { name: String, label: String, placeholder: String, initial: String, field: Boolean, long: Boolean },
  emits: ["write", "choose", "enter", "dropped"],
  data() {
    return { text: this.initial, answered: null, choices: [], note: "", active: -1, open: false, entered: false };
  },
  computed: {
    listed() {
      return this.open && Boolean(this.choices.length || this.note);
    },
  },
  methods: {
    focus() {
      this.$refs.input.focus();
    },
    // In a form the list takes up room. If it closed under a press, the button would move away.
    leave() {
      const close = () => (this.open = this.isFocused());
      if (document.body.matches(":active")) addEventListener("mouseup", () => setTimeout(close), { once: true });
      else this.open = false;
    },
    isFocused() {
      return this.$refs.input === document.activeElement;
    },
    put(text) {
      Object.assign(this, { text, answered: null, choices: [], note: "", active: -1, open: false });
    },
    // What is typed while this is on its way from the server stands.
    replace(old, text) {
      if (this.text === old) this.put(text);
    },
    write(text) {
      Object.assign(this, { text, active: -1, open: true, entered: false });
      this.$emit("write", text);
    },
    begin(text) {
      this.focus();
      this.write(text);
    },
    giveBack(text) {
      if (this.text) this.$emit("dropped", text);
      else this.begin(text);
    },
    offer(text, choices, note) {
      if (text !== this.text || !this.isFocused()) return;
      Object.assign(this, { answered: text, choices, note });
      this.active = text && choices[0]?.sure ? 0 : -1;
      if (this.entered && this.open) this.enter();
    },
    choose(choice) {
      if (choice.kind === "start") return this.write(choice.item);
      this.put(this.field ? choice.item : "");
      this.$emit("choose", choice.kind, choice.item);
    },
    move(step) {
      if (!this.listed) return this.write(this.text);
      const count = this.choices.length;
      this.active = (Math.max(this.active, step > 0 ? -1 : 0) + step + count) % count;
      this.$nextTick(() => this.$el.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" }));
    },
    enter() {
      this.entered = false;
      if (this.listed && this.active >= 0) return this.choose(this.choices[this.active]);
      if (this.field) return this.submit();
      if (this.listed && this.answered === this.text) return this.move(1);
      // Typed faster than the list came: the server chooses, or gives the text back.
      if (this.text.trim()) this.$emit("enter", this.text);
      this.put("");
    },
    // Enter in a field, with no line marked. It sends the form only if there is nothing to choose.
    submit() {
      if (this.open && this.answered !== this.text) this.entered = true;
      else if (this.listed && this.choices.at(-1)?.kind === "new") this.move(1);
      else this.$refs.input.form?.requestSubmit();
    },
    pressed(event) {
      const prose = this.long && !this.choices.length;
      if (event.isComposing || prose) return;
      if (event.key === "ArrowDown") this.move(1);
      else if (event.key === "ArrowUp") this.move(-1);
      else if (event.key === "Enter") this.enter();
      else if (event.key === "Escape" && this.listed) this.open = false;
      else return;
      event.preventDefault();
    },
  },
};
