# Sends Home Assistant's state changes to habitus. Add it to configuration.yaml, or use it as a package.
# secrets.yaml needs the line   habitus_key: Bearer YOUR_KEY   with a key that has scopes = ["observe"]
rest_command:
  habitus_observe:
    url: http://ADDRESS:8484/v1/observe
    method: post
    content_type: application/json
    headers:
      authorization: !secret habitus_key
    payload: "{{ observation | to_json }}"

automation habitus:
  - alias: Tell habitus what changes
    mode: queued
    max: 100
    triggers:
      - trigger: state
        entity_id:
          - binary_sensor.back_door
          - sensor.freezer_temperature
          - sensor.smoke_detector_battery
        # Any new state, and no change of attributes alone.
        to:
    # A removed entity has no new state.
    conditions: "{{ trigger.to_state is not none }}"
    actions:
      - action: rest_command.habitus_observe
        data:
          observation:
            entity: "{{ trigger.entity_id }}"
            name: "{{ trigger.to_state.name }}"
            state: "{{ trigger.to_state.state }}"
            class: "{{ trigger.to_state.attributes.get('device_class') }}"
            unit: "{{ trigger.to_state.attributes.get('unit_of_measurement') }}"
            area: "{{ area_name(trigger.entity_id) }}"
            time: "{{ trigger.to_state.last_changed.isoformat() }}"
