# Sends Home Assistant's state changes to habitus. Add it to configuration.yaml, or use it as a package.
# secrets.yaml needs the line   habitus_key: Bearer YOUR_KEY   with a key that has scopes = ["observe"]
rest_command:
  habitus_observe:
    url: http://ADDRESS:8484/v1/observe
    method: post
    content_type: application/json
    headers:
      authorization: !secret habitus_key
    payload: '{{ {"text": text, "source": source, "time": time, "urgent": urgent} | to_json }}'

automation habitus:
  - alias: Tell habitus what changes
    mode: queued
    max: 100
    triggers:
      - trigger: state
        entity_id:
          - binary_sensor.back_door
          - binary_sensor.freezer_problem
          - sensor.hall_temperature
        not_to: [unknown, unavailable]
    # A removed entity has no new state.
    conditions: "{{ trigger.to_state is not none }}"
    variables:
      # Read now, because the state may have changed again before a queued run starts.
      shown: "is {{ state_translated(trigger.entity_id) }}"
    actions:
      - action: rest_command.habitus_observe
        data:
          # Such as "Back door is Open", "Hall temperature is 19.5 °C" or "Freezer reports a problem".
          text: >-
            {% set new = trigger.to_state -%}
            {% if new.attributes.get('device_class') == 'problem' -%}
            {{ new.name }} reports {{ 'a' if new.state == 'on' else 'no' }} problem
            {%- else -%}
            {{ new.name }} {{ shown }} {{ new.attributes.get('unit_of_measurement') or '' }}
            {%- endif %}
          source: "{{ trigger.entity_id }}"
          time: "{{ trigger.to_state.last_changed.isoformat() }}"
          urgent: >-
            {{ trigger.to_state.state == 'on' and trigger.to_state.attributes.get('device_class')
               in ['problem', 'safety', 'smoke', 'gas', 'moisture', 'carbon_monoxide'] }}
