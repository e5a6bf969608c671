<?xml version="1.0"?>
<!-- Scarab, phase 2: the barrage. Shells burst all round into red chrysanthemums, between snaking streams of sand.
     -->
<bulletml>
  <action label="top_streams">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="sway"><param>1</param></actionRef>
        <actionRef label="sway"><param>-1</param></actionRef>
      </action>
    </repeat>
  </action>

  <!-- Half a wave of every stream, then a break. $1 is the side to which it swings. -->
  <action label="sway">
    <actionRef label="pour"><param>$1*1.1</param></actionRef>
    <actionRef label="pour"><param>$1*0.7</param></actionRef>
    <actionRef label="pour"><param>$1*0.25</param></actionRef>
    <actionRef label="pour"><param>$1*-0.25</param></actionRef>
    <actionRef label="pour"><param>$1*-0.7</param></actionRef>
    <actionRef label="pour"><param>$1*-1.1</param></actionRef>
    <wait>60-38*$rank</wait>
  </action>

  <action label="pour">
    <repeat>
      <times>4</times>
      <action>
        <fire>
          <direction type="sequence">360/(8+4*$rank)+$1</direction><speed>1.4</speed><bulletRef label="sand"/>
        </fire>
        <repeat>
          <times>7+4*$rank</times>
          <action>
            <fire>
              <direction type="sequence">360/(8+4*$rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="sand"/>
            </fire>
          </action>
        </repeat>
        <wait>3</wait>
      </action>
    </repeat>
  </action>

  <action label="top_shells">
    <repeat>
      <times>9999</times>
      <action>
        <fire><direction type="aim">180/(4+2*$rank)</direction><speed>2.6</speed><bulletRef label="shell"/></fire>
        <repeat>
          <times>3+2*$rank</times>
          <action>
            <fire>
              <direction type="sequence">360/(4+2*$rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="shell"/>
            </fire>
          </action>
        </repeat>
        <wait>130-50*$rank</wait>
        <fire><direction type="aim">0</direction><speed>1.8</speed><bulletRef label="shell"/></fire>
        <wait>130-50*$rank</wait>
      </action>
    </repeat>
  </action>

  <bullet label="shell" look="orb red 1.7" life="240">
    <action>
      <wait>40</wait>
      <changeSpeed><speed>0.2</speed><term>60</term></changeSpeed>
      <wait>65</wait>
      <fire><direction type="aim">0</direction><speed>1.5</speed><bulletRef label="core"/></fire>
      <repeat>
        <times>9+10*$rank</times>
        <action>
          <fire>
            <direction type="sequence">360/(9+10*$rank)</direction><speed>1.3</speed><bulletRef label="shard"/>
          </fire>
          <repeat>
            <times>3</times>
            <action>
              <fire>
                <direction type="sequence">0</direction><speed type="sequence">-0.13</speed><bulletRef label="shard"/>
              </fire>
            </action>
          </repeat>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>

  <bullet label="sand" look="pellet amber 0.5" life="460"/>

  <bullet label="shard" look="rice red 0.45" life="210">
    <action>
      <changeSpeed><speed type="relative">-0.5</speed><term>120</term></changeSpeed>
    </action>
  </bullet>

  <bullet label="core" look="orb violet 1.1" life="320"/>
</bulletml>
