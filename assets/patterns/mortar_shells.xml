<?xml version="1.0"?>
<!-- Mortar: a slow shell that comes to rest 60 m out and bursts into two rings. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>2.6</speed><bulletRef label="shell"/></fire>
    <wait>230-110*$rank</wait>
  </action>

  <bullet label="shell" look="orb amber 1.6" life="200">
    <action>
      <wait>40</wait>
      <changeSpeed><speed>0.2</speed><term>90</term></changeSpeed>
      <wait>100</wait>
      <fire><direction type="aim">0</direction><speed>1.1+0.3*$rank</speed><bulletRef label="shard"/></fire>
      <repeat>
        <times>9+16*$rank</times>
        <action>
          <fire>
            <direction type="sequence">360/(10+16*$rank)</direction>
            <speed type="sequence">0</speed>
            <bulletRef label="shard"/>
          </fire>
        </action>
      </repeat>
      <fire>
        <direction type="aim">180/(10+16*$rank)</direction><speed>0.8+0.2*$rank</speed><bulletRef label="ember"/>
      </fire>
      <repeat>
        <times>9+16*$rank</times>
        <action>
          <fire>
            <direction type="sequence">360/(10+16*$rank)</direction>
            <speed type="sequence">0</speed>
            <bulletRef label="ember"/>
          </fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>

  <bullet label="shard" look="rice amber 0.45" life="330"/>
  <bullet label="ember" look="pellet red 0.45" life="260"/>
</bulletml>
