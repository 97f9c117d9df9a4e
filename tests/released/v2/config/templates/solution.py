# mine
{{stub}}
