<?xml version="1.0"?>
<!-- Tempest, phase 3: the hailfield, more than 20,000 bullets at every rank. Wide ribbons wind both ways under
     scalloped rings. Nearly all of it is packed into the ribbons, and the dark between them is open. A lower rank
     packs them tighter, and leaves more dark. -->
<bulletml>
  <action label="top_hail">
    <actionRef label="waves"><param>0</param></actionRef>
  </action>

  <action label="waves">
    <actionRef label="magenta"><param>$1</param><param>1</param></actionRef>
    <actionRef label="violet"><param>$1+30</param><param>-1</param></actionRef>
    <wait>70-40*$rank</wait>
    <actionRef label="ring"><param>$1</param></actionRef>
    <wait>110-60*$rank</wait>
    <actionRef label="waves"><param>$1+19</param></actionRef>
  </action>

  <!-- Six slanting ribbons, the first at $1 degrees. $2 is the way that they lean. -->
  <action label="magenta">
    <fire><direction type="absolute">$1</direction><speed>0.95</speed><bulletRef label="magenta_4"/></fire>
    <repeat>
      <times>34+6*$rank</times>
      <action>
        <repeat>
          <times>6</times>
          <action>
            <repeat>
              <times>1</times>
              <action>
                <fire>
                  <direction type="sequence">60-$2*5.4</direction><speed>1</speed><bulletRef label="magenta_1"/>
                </fire>
                <fire>
                  <direction type="sequence">$2*0.9</direction>
                  <speed type="sequence">0</speed>
                  <bulletRef label="magenta_1"/>
                </fire>
                <fire>
                  <direction type="sequence">$2*0.9</direction>
                  <speed type="sequence">0</speed>
                  <bulletRef label="magenta_2"/>
                </fire>
                <fire>
                  <direction type="sequence">$2*0.9</direction>
                  <speed type="sequence">0</speed>
                  <bulletRef label="magenta_2"/>
                </fire>
                <fire>
                  <direction type="sequence">$2*0.9</direction>
                  <speed type="sequence">0</speed>
                  <bulletRef label="magenta_3"/>
                </fire>
                <fire>
                  <direction type="sequence">$2*0.9</direction>
                  <speed type="sequence">0</speed>
                  <bulletRef label="magenta_4"/>
                </fire>
                <fire>
                  <direction type="sequence">$2*0.9</direction>
                  <speed type="sequence">0</speed>
                  <bulletRef label="magenta_4"/>
                </fire>
              </action>
            </repeat>
          </action>
        </repeat>
        <fire><direction type="sequence">$2*0.7</direction><speed>1</speed><bulletRef label="magenta_4"/></fire>
        <wait>2</wait>
      </action>
    </repeat>
  </action>

  <action label="violet">
    <fire><direction type="absolute">$1</direction><speed>0.95</speed><bulletRef label="violet_4"/></fire>
    <repeat>
      <times>34+6*$rank</times>
      <action>
        <repeat>
          <times>6</times>
          <action>
            <repeat>
              <times>1</times>
              <action>
                <fire>
                  <direction type="sequence">60-$2*5.4</direction><speed>1</speed><bulletRef label="violet_1"/>
                </fire>
                <fire>
                  <direction type="sequence">$2*0.9</direction>
                  <speed type="sequence">0</speed>
                  <bulletRef label="violet_1"/>
                </fire>
                <fire>
                  <direction type="sequence">$2*0.9</direction>
                  <speed type="sequence">0</speed>
                  <bulletRef label="violet_2"/>
                </fire>
                <fire>
                  <direction type="sequence">$2*0.9</direction>
                  <speed type="sequence">0</speed>
                  <bulletRef label="violet_2"/>
                </fire>
                <fire>
                  <direction type="sequence">$2*0.9</direction>
                  <speed type="sequence">0</speed>
                  <bulletRef label="violet_3"/>
                </fire>
                <fire>
                  <direction type="sequence">$2*0.9</direction>
                  <speed type="sequence">0</speed>
                  <bulletRef label="violet_4"/>
                </fire>
                <fire>
                  <direction type="sequence">$2*0.9</direction>
                  <speed type="sequence">0</speed>
                  <bulletRef label="violet_4"/>
                </fire>
              </action>
            </repeat>
          </action>
        </repeat>
        <fire><direction type="sequence">$2*0.7</direction><speed>1</speed><bulletRef label="violet_4"/></fire>
        <wait>2</wait>
      </action>
    </repeat>
  </action>

  <action label="ring">
    <fire><direction type="absolute">$1</direction><speed>0.92</speed><bulletRef label="amber_4"/></fire>
    <repeat>
      <times>10</times>
      <action>
        <actionRef label="petal"><param>22+8*$rank</param><param>0.1</param></actionRef>
        <fire>
          <direction type="sequence">14-8*$rank</direction><speed type="sequence">0</speed><bulletRef label="amber_4"/>
        </fire>
      </action>
    </repeat>
  </action>

  <!-- Half an oval, $1 degrees wide, whose tip is faster than its ends by $2. -->
  <action label="petal">
    <actionRef label="stitches"><param>$1*0.085</param><param>$2*0.41</param></actionRef>
    <actionRef label="stitches"><param>$1*0.118</param><param>$2*0.319</param></actionRef>
    <actionRef label="stitches"><param>$1*0.142</param><param>$2*0.202</param></actionRef>
    <actionRef label="stitches"><param>$1*0.155</param><param>$2*0.069</param></actionRef>
    <actionRef label="stitches"><param>$1*0.155</param><param>$2*-0.069</param></actionRef>
    <actionRef label="stitches"><param>$1*0.142</param><param>$2*-0.202</param></actionRef>
    <actionRef label="stitches"><param>$1*0.118</param><param>$2*-0.319</param></actionRef>
    <actionRef label="stitches"><param>$1*0.085</param><param>$2*-0.41</param></actionRef>
  </action>

  <!-- A stretch of the outline, which turns by $1 degrees and gains $2 in speed. -->
  <action label="stitches">
    <repeat>
      <times>15-6*$rank</times>
      <action>
        <fire>
          <direction type="sequence">$1/(15-6*$rank)</direction>
          <speed type="sequence">$2/(15-6*$rank)+0.056</speed>
          <bulletRef label="amber_1"/>
        </fire>
        <fire>
          <direction type="sequence">0</direction><speed type="sequence">-0.014</speed><bulletRef label="amber_2"/>
        </fire>
        <fire>
          <direction type="sequence">0</direction><speed type="sequence">-0.014</speed><bulletRef label="amber_3"/>
        </fire>
        <fire>
          <direction type="sequence">0</direction><speed type="sequence">-0.014</speed><bulletRef label="amber_4"/>
        </fire>
        <fire>
          <direction type="sequence">0</direction><speed type="sequence">-0.014</speed><bulletRef label="amber_4"/>
        </fire>
      </action>
    </repeat>
  </action>

  <action label="top_eye">
    <wait>100</wait>
    <repeat>
      <times>9999</times>
      <action>
        <fire><direction type="aim">0</direction><speed>1.6</speed><bulletRef label="eye"/></fire>
        <wait>150-50*$rank</wait>
      </action>
    </repeat>
  </action>

  <bullet label="eye" look="orb violet 1.6" life="400"/>
  <bullet label="magenta_1" look="pellet magenta 0.56" life="860"/>
  <bullet label="magenta_2" look="pellet magenta 0.46" life="860"/>
  <bullet label="magenta_3" look="pellet magenta 0.38" life="860"/>
  <bullet label="magenta_4" look="pellet magenta 0.3" life="860"/>
  <bullet label="violet_1" look="pellet violet 0.56" life="860"/>
  <bullet label="violet_2" look="pellet violet 0.46" life="860"/>
  <bullet label="violet_3" look="pellet violet 0.38" life="860"/>
  <bullet label="violet_4" look="pellet violet 0.3" life="860"/>
  <bullet label="amber_1" look="pellet amber 0.56" life="860"/>
  <bullet label="amber_2" look="pellet amber 0.46" life="860"/>
  <bullet label="amber_3" look="pellet amber 0.38" life="860"/>
  <bullet label="amber_4" look="pellet amber 0.3" life="860"/>
</bulletml>
